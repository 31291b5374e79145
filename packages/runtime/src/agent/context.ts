import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import type { AgentContext, Memory, Revoke } from "../api/context.ts"
import { checked, checking, refuseUnknown } from "../api/message.ts"
import { AgentClosed, InvalidInput, type WakelineError, warn } from "../errors.ts"
import type { Json } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { copyOf, toJson } from "../log/json.ts"
import { Section } from "../log/records.ts"
import { hashOf } from "../session/journal.ts"
import { sortedEntries, spaceOf } from "../session/memory.ts"
import type { Core } from "./core.ts"
import { subscribe } from "./subscription.ts"

const Named = Schema.Struct({ name: Schema.String })
const Place = Schema.Struct({ space: Schema.String, until: Schema.optional(Schema.Literal("turn")) })

export const makeContext = (core: Core, scope: Scope.Scope): AgentContext => {
  const { registry, journal } = core

  const register = <A>(shelf: { add(item: A): Revoke }, item: A): Revoke => {
    if (core.isClosed) throw new AgentClosed({ session: core.id })
    return shelf.add(item)
  }

  const log = (make: () => ReadonlyArray<Draft>): Effect.Effect<void, WakelineError> =>
    Effect.flatMap(checking(make), (drafts) =>
      core.whileOpen(() => (drafts.length > 0 ? core.log(...drafts) : Effect.void)),
    )

  const memory = <A>(space: string): Memory<A> => {
    // What comes out is a copy, so that no caller can alter the fold. Its type is the extension's own promise.
    const copy = (value: Json): A => copyOf(value) as A
    return {
      get: (key) => Option.getOrUndefined(Option.map(HashMap.get(spaceOf(core.state.memory, space), key), copy)),
      entries: () => sortedEntries(spaceOf(core.state.memory, space)).map(([key, value]) => [key, copy(value)]),
      set: (values, { until } = {}) =>
        log(() => {
          checked(Place, { space, until }, "memory")
          return Object.entries(values).map(([key, value]) => ({
            type: "memory.set",
            space,
            key,
            value: value === undefined ? undefined : toJson(value, `the value of "${key}"`),
            until,
          }))
        }),
    }
  }

  return {
    get agent() {
      return core.handle
    },
    scope,
    storeFiles: core.host.store.files,
    tool: (tool) => {
      if (typeof tool?.bind !== "function" || tool.schema === undefined) {
        throw new InvalidInput({
          message: "That is not a tool. Make one with tool({ name, description, input, run }).",
        })
      }
      return register(registry.tools, tool)
    },
    section: (section) => {
      const { name, text } = checked(Section, section, "section")
      return register(registry.sections, { name, text: text.toWellFormed() })
    },
    context: (projection) => {
      checked(Named, projection, "context")
      return register(registry.projections, projection)
    },
    on: (listener) => register(registry.listeners, listener),
    subscribe: (subscription) => subscribe(core, subscription),
    hook: (hooks) => {
      refuseUnknown(hooks, "beforeStep beforeTool afterTool", "ctx.hook")
      return register(registry.hooks, hooks)
    },
    descendants: (extension) => register(registry.forDescendants, extension),
    memory,
    emit: (name, data) => log(() => [{ type: "custom", name: String(name), data: toJson(data, "the event's data") }]),
    putBlob: (bytes) => core.whileOpen(() => Effect.as(journal.append([], [Buffer.from(bytes)]), hashOf(bytes))),
    getBlob: (hash) => core.whileOpen(() => core.host.store.blob(core.id, hash)),
    work: (effect) =>
      Effect.sync(() => {
        if (core.isClosed) return
        const started = core.watch.until(() => core.life !== "opening")
        const report = (cause: Cause.Cause<unknown>) =>
          Effect.sync(() => core.isClosed || warn("An extension's work failed", Cause.squash(cause)))
        core.work.start(Effect.catchAllCause(Effect.zipRight(started, effect), report))
      }),
  }
}
