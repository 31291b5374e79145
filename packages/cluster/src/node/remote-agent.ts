import * as Effect from "effect/Effect"
import { type Agent, InvalidInput, type Permissions, type Runtime, type WakelineError } from "wakeline/effect"
import type { Call, Method } from "./calls.ts"

/** Makes a call on the node that runs a root session. */
export type Forward = (root: string, call: Call) => Effect.Effect<unknown, WakelineError>

type Returned<M extends Method> = Agent[M] extends (...args: never) => Effect.Effect<infer A, unknown> ? A : Agent[M]

/** A handle to an agent on any node, this one included, so that it behaves the same wherever the session is. */
export const remoteAgent = (id: string, runtime: Runtime, forward: Forward): Effect.Effect<Agent, WakelineError> =>
  Effect.gen(function* () {
    const { root, parent: parentId } = yield* runtime.session(id)
    const parent = parentId === null ? undefined : yield* remoteAgent(parentId, runtime, forward)

    const call = <M extends Method>(method: M, ...args: ReadonlyArray<unknown>) =>
      forward(root, { session: id, method, args }) as Effect.Effect<Returned<M>, WakelineError>
    const permissions: Permissions = yield* call("permissions")
    const onlyThere = (what: string): InvalidInput =>
      new InvalidInput({
        message: `On a node, "using" cannot give ${what}, since the agent may run elsewhere. Use it in the definition.`,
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
      followup: (...args: Parameters<Agent["followup"]>): Effect.Effect<any, WakelineError> =>
        runtime.send(id, "followup", ...args),
      steer: (...args) => runtime.send(id, "steer", ...args),
      inject: (...args) => runtime.send(id, "inject", ...args),
      events: (options) => runtime.events(id, options),

      edit: (...args) => call("edit", ...args),
      withdraw: (...args) => call("withdraw", ...args),
      answer: (...args) => call("answer", ...args),
      output: (...args) => call("output", ...args),
      cancel: () => call("cancel"),
      wake: () => call("wake"),
      compact: () => call("compact"),

      // These cannot fail on an agent in this process, so their types have no room for a node that does not answer.
      result: (...args) => Effect.orDie(call("result", ...args)),
      pending: () => Effect.orDie(call("pending")),
      asks: () => Effect.orDie(call("asks")),
      status: () => Effect.orDie(call("status")),
      transcript: () => Effect.orDie(call("transcript")),
      idle: () => Effect.orDie(call("idle")),
      close: () => Effect.orDie(call("close")),
    }
  })
