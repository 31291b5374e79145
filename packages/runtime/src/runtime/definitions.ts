// A session's identity: the definition and parameters that it is opened from.

import { isDeepStrictEqual } from "node:util"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Plan } from "../agent/open-root.ts"
import type { AgentOptions } from "../api/agent.ts"
import { checkId, checking } from "../check.ts"
import { notEffect4 } from "../effect4.ts"
import { InvalidInput, messageOf, UnknownSession, type WakelineError, warnOnce } from "../errors.ts"
import { MAX_SETTING_BYTES } from "../limits.ts"
import type { Json } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { copyOf, toJson } from "../log/json.ts"
import { requireSession } from "../log/read.ts"
import type { SessionInfo, Store } from "../log/store.ts"
import type { State } from "../session/state.ts"
import type { Definition, Named } from "./runtime.ts"

type Identity = Pick<State, "definition" | "params">

/** Checks the user, and gives `params` as they would be stored. */
export const checkNamed = ({ definition, params, user }: Named): Effect.Effect<Named, InvalidInput> =>
  checking(() => ({
    definition,
    user: user === undefined ? undefined : checkId(user, "user"),
    params: params === undefined ? undefined : toJson(params, "the parameters", MAX_SETTING_BYTES),
  }))

/** Refuses a call that names a user to whom the session does not belong. The other user is not quoted. */
export const checkUser = (
  id: string,
  { user }: Named,
  stored: Pick<SessionInfo, "user" | "seq">,
): Effect.Effect<void, InvalidInput> => {
  if (user === undefined || stored.seq === 0 || user === stored.user) return Effect.void
  const whose = stored.user === undefined ? "was created with no user" : "belongs to another user"
  return new InvalidInput({ message: `Session "${id}" ${whose}, and that cannot change. Use another session id.` })
}

/** Whether a call names another definition or other params than the session has. */
export const differs = ({ definition, params }: Named, stored: Identity): boolean =>
  (definition !== undefined && definition !== stored.definition) ||
  (params !== undefined && stored.definition !== null && !isDeepStrictEqual(params, stored.params))

/** Warns that a session keeps its definition and params. These are not quoted, as they may be private. */
export const warnIfOther = (id: string, named: Named, stored: Identity): void => {
  if (stored.definition === null || !differs(named, stored)) return
  warnOnce(
    `Session "${id}" keeps its definition "${stored.definition}" and its params, though others were given. ` +
      "To change them, close it and open it with runtime.agent().",
  )
}

/** The session that a send is for. Nothing if it is missing and the send names a definition to create it from. */
export const findNamed = (
  store: Store,
  id: string,
  named: Named,
): Effect.Effect<SessionInfo | undefined, WakelineError> =>
  Effect.tap(
    named.definition === undefined
      ? requireSession(store, id)
      : Effect.flatMap(
          checking(() => checkId(id, "session id")),
          store.session,
        ),
    (stored) => stored && Effect.map(checkUser(id, named, stored), () => warnIfOther(id, named, stored)),
  )

/** The event that gives a session its definition. */
export const defined = (definition: string, params: Json = null): Draft<"session.defined"> => ({
  type: "session.defined",
  definition,
  params,
})

/** A runtime's `agents`. */
export class Definitions {
  constructor(private readonly byName: ReadonlyMap<string, Definition>) {}

  get names(): ReadonlyArray<string> {
    return [...this.byName.keys()]
  }

  has(name: string | null | undefined): name is string {
    return typeof name === "string" && this.byName.has(name)
  }

  /** For `send` and `using`: the session's own identity, or else the one that they name. */
  keep(id: string, named: Named, stored: State): Effect.Effect<Plan, WakelineError> {
    if (stored.definition !== null) return this.plan(id, defined(stored.definition, stored.params), stored)
    if (named.definition !== undefined) return this.plan(id, defined(named.definition, named.params), stored)
    return stored.seq === 0
      ? new UnknownSession({ session: id })
      : new InvalidInput({ message: `Session "${id}" has no definition to reopen it from. Open it with its options.` })
  }

  /** For `check`: how a stored session would open, and whether its definition is still there. */
  current(id: string, stored: Identity): { isDefined: boolean; options: Effect.Effect<AgentOptions, InvalidInput> } {
    const options =
      stored.definition === null
        ? new InvalidInput({ message: "It has no definition to reopen it from." })
        : this.optionsOf(id, defined(stored.definition, stored.params))
    return { isDefined: this.has(stored.definition), options }
  }

  /** For `agent`: what it names wins over what is stored, and its options over the definition's. */
  redefine(id: string, named: Named, options: AgentOptions, stored: State): Effect.Effect<Plan, WakelineError> {
    const name = named.definition ?? (this.has(stored.definition) ? stored.definition : undefined)
    if (typeof name !== "string") return Effect.succeed({ options })

    const kept = name === stored.definition ? stored.params : null
    const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined))
    return Effect.map(
      this.plan(id, defined(name, named.params === undefined ? kept : named.params), stored),
      (plan) => ({
        ...plan,
        options: { ...plan.options, ...given },
      }),
    )
  }

  private plan(id: string, identity: Draft<"session.defined">, stored: Identity): Effect.Effect<Plan, InvalidInput> {
    return Effect.map(this.optionsOf(id, identity), (options) => ({
      options,
      defined: differs(identity, stored) ? identity : undefined,
    }))
  }

  optionsOf(
    id: string,
    { definition: name, params }: Draft<"session.defined">,
  ): Effect.Effect<AgentOptions, InvalidInput> {
    const definition = this.byName.get(name)
    if (definition === undefined) {
      const known = this.names.join(", ") || "none"
      return new InvalidInput({
        message: `There is no definition "${name}". Add it to the runtime's agents (it has: ${known}).`,
      })
    }
    return Effect.suspend((): Effect.Effect<AgentOptions, unknown> => {
      const made = typeof definition === "function" ? notEffect4(definition(copyOf(params), id)) : definition
      if (Effect.isEffect(made)) return made
      const isOptions = Predicate.isRecord(made) && !Predicate.isPromiseLike(made)
      return isOptions ? Effect.succeed(made) : Effect.fail("It must give an agent's options, or an Effect of them.")
    }).pipe(
      Effect.catchAllCause((failure) => {
        const cause = Cause.squash(failure)
        return new InvalidInput({ message: `The definition "${name}" failed: ${messageOf(cause)}`, cause })
      }),
    )
  }
}
