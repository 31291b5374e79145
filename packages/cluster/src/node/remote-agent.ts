import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { type Agent, InvalidInput, type Permissions, type Runtime, type WakelineError } from "wakeline/effect"
import { resultWithoutTurn } from "wakeline/port"
import { FORWARDED, type Method } from "./calls.ts"
import type { Forward } from "./forward.ts"

type Attempt<A> = Effect.Effect<A, WakelineError>
type Returned<M extends Method> = Agent[M] extends (...args: never) => Effect.Effect<infer A, unknown> ? A : Agent[M]

const onlyThere = (what: string): InvalidInput =>
  new InvalidInput({
    message: `On a node, "using" cannot give ${what}, since the agent may run elsewhere. Use it in the definition.`,
  })

const orClosed = (call: Attempt<unknown>): Effect.Effect<void> =>
  Effect.orDie(Effect.catchTag(Effect.asVoid(call), "AgentClosed", () => Effect.void))

const methods = <Name extends Method>(
  names: ReadonlyArray<Name>,
  call: (method: Name, ...args: ReadonlyArray<unknown>) => Attempt<unknown>,
): Pick<Agent, Name> =>
  Object.fromEntries(names.map((name) => [name, call.bind(undefined, name)])) as unknown as Pick<Agent, Name>

/** A handle to an agent on any node, this one included, so that it behaves the same wherever the session is. */
export const remoteAgent = Effect.fnUntraced(function* (
  id: string,
  runtime: Runtime,
  forward: Forward,
): Effect.fn.Return<Agent, WakelineError> {
  const { root, parent: parentId } = yield* runtime.session(id)
  const parent = parentId === null ? undefined : yield* remoteAgent(parentId, runtime, forward)

  const call = <M extends Method>(method: M, ...args: ReadonlyArray<unknown>): Attempt<Returned<M>> =>
    forward(root, { session: id, method, args }) as Attempt<Returned<M>>
  const permissions: Permissions = yield* call("permissions")

  // A session that is moving comes to rest between two steps, and goes on at its next node.
  const idle = Effect.repeat(Effect.zipRight(call("idle"), call("status")), {
    while: ({ state }) => state === "running" || state === "closed",
    schedule: Schedule.spaced("250 millis"),
  })

  return {
    id,
    parent,
    depth: parent ? parent.depth + 1 : 0,
    permissions,
    get ctx(): never {
      throw onlyThere("ctx")
    },
    spawn: () => onlyThere("spawn"),
    children: () => Effect.die(onlyThere("children")),

    // biome-ignore lint/suspicious/noExplicitAny: the overloads of Agent give the output its type
    followup: (...args: Parameters<Agent["followup"]>): Attempt<any> => runtime.send(id, "followup", ...args),
    steer: (...args) => runtime.send(id, "steer", ...args),
    inject: (...args) => runtime.send(id, "inject", ...args),
    result: (message) =>
      Effect.match(runtime.result(id, message), {
        onSuccess: (result) => result ?? resultWithoutTurn("failed", `Session "${id}" has no message "${message}".`),
        onFailure: (error) => resultWithoutTurn("closed", error.message),
      }),
    events: (options) => runtime.events(id, options),
    answer: (...args) => runtime.answer(id, ...args),

    ...methods(FORWARDED.requests, call),
    ...methods(FORWARDED.commands, (method) => call(method)),
    // These cannot fail on an agent in this process, so their types have no room for a node that does not answer.
    ...methods(FORWARDED.queries, (method) => Effect.orDie(call(method))),
    idle: () => orClosed(idle),
    close: () => orClosed(call("close")),
  }
})
