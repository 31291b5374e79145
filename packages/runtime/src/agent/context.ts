import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { AgentContext, Memory, Revoke } from "../api/context.ts"
import { checked, checking, Name, refuseUnknown } from "../check.ts"
import { AgentClosed, InvalidInput, type WakelineError } from "../errors.ts"
import { checkSize, MAX_BLOB_BYTES, MAX_CONTENT_BYTES } from "../limits.ts"
import type { Json } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { copyOf, toJson, toJsonObject } from "../log/json.ts"
import { hashOf } from "../session/journal.ts"
import { sortedEntries, spaceOf } from "../session/memory.ts"
import { dryRuns } from "./dry-run.ts"
import { contextWindow } from "./header.ts"
import type { LiveAgent } from "./live-agent.ts"
import { subscribe } from "./subscription.ts"

const Named = Schema.Struct({ name: Name })
const Section = Schema.Struct({ name: Name, text: Schema.String })
const Place = Schema.Struct({ space: Name, keys: Schema.Array(Name), until: Schema.optional(Schema.Literal("turn")) })

/** The `ctx` that an agent's extensions get. Its members are documented on `AgentContext`. */
export const makeContext = (agent: LiveAgent): AgentContext => {
  const { registry, journal } = agent

  const register = <A>(registrations: { add(item: A): Revoke }, item: A): Revoke => {
    if (agent.isClosed) throw new AgentClosed({ session: agent.id })
    return registrations.add(item)
  }

  const log = (make: () => ReadonlyArray<Draft>): Effect.Effect<void, WakelineError> =>
    Effect.flatMap(checking(make), (drafts) =>
      agent.whileOpen(() => (drafts.length > 0 ? journal.append(drafts) : Effect.void)),
    )

  const memory = <A>(space: string): Memory<A> => {
    // What comes out is a copy, so that no caller can alter the fold. Its type is not checked.
    const copy = (value: Json): A => copyOf(value) as A
    return {
      get: (key) => Option.getOrUndefined(Option.map(HashMap.get(spaceOf(agent.state.memory, space), key), copy)),
      entries: () => sortedEntries(spaceOf(agent.state.memory, space)).map(([key, value]) => [key, copy(value)]),
      set: (values, { until } = {}) =>
        log(() => {
          checked(Place, { space, keys: Object.keys(values), until }, "memory")
          const json = toJsonObject({ ...values }, `the memory "${space}"`)
          const storedAt = (key: string): Json | undefined =>
            values[key] === undefined ? undefined : (json[key.toWellFormed()] ?? null)
          return Object.keys(values).map((key) => ({ type: "memory.set", space, key, value: storedAt(key), until }))
        }),
    }
  }

  const { dryRun } = agent.host
  const ctx: AgentContext = {
    dryRun: dryRun !== undefined,
    get agent() {
      return agent.handle
    },
    scope: agent.scopes.extensions,
    get contextWindow() {
      return contextWindow(agent)
    },
    storeFiles: agent.host.store.files,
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
      checkSize(Buffer.byteLength(text), MAX_CONTENT_BYTES, `The section "${name}"`, "Let a tool read it.")
      return register(registry.sections, { name, text: text.toWellFormed() })
    },
    context: (projection) => {
      checked(Named, projection, "context")
      return register(registry.projections, projection)
    },
    on: (listener) => register(registry.listeners, listener),
    subscribe: (subscription) => subscribe(agent, subscription),
    hook: (hooks) => {
      const { aroundTool, ...documented } = hooks
      refuseUnknown(documented, "beforeStep beforeTool afterTool", "ctx.hook")
      return register(registry.hooks, hooks)
    },
    descendants: (extension) => register(registry.forDescendants, extension),
    memory,
    now: agent.host.now,
    shared: agent.host.shared,
    get user() {
      return agent.state.user
    },
    emit: (name, data) =>
      log(() => [
        { type: "custom", name: checked(Name, String(name), "event's name"), data: toJson(data, "the event's data") },
      ]),
    putBlob: (bytes) =>
      Effect.flatMap(
        checking(() => {
          checkSize(Buffer.byteLength(bytes), MAX_BLOB_BYTES, "The blob", "Store it in parts, or keep it in a file.")
          return Buffer.from(bytes)
        }),
        (own) => agent.whileOpen(() => Effect.as(journal.append([], [own]), hashOf(own))),
      ),
    getBlob: (hash) => agent.whileOpen(() => agent.host.store.blob(agent.id, hash)),
    work: (effect) =>
      Effect.sync(() => {
        if (dryRun) return
        agent.task.fork({ kind: "work", name: "An extension's work" }, () =>
          Effect.zipRight(agent.lifecycle.opened, effect),
        )
      }),
  }
  if (dryRun) dryRuns.set(ctx, dryRun)
  return ctx
}
