// What each route that changes a session does.
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import type {
  FollowupOptions,
  InjectOptions,
  MessageKind,
  Named,
  Runtime,
  SteerOptions,
  WakelineError,
} from "wakeline/effect"
import { type Authorization, api, type JsonBody, type Problem } from "./api.ts"
import type * as Body from "./schemas.ts"

type Payload = typeof Body.Send.Type & FollowupOptions & SteerOptions & InjectOptions

const send = (
  runtime: Runtime,
  { definition, params }: Named,
  session: string,
  kind: MessageKind,
  { content, ...options }: Payload,
): Effect.Effect<typeof Body.Receipt.Type, Problem> =>
  runtime.send(session, kind, content, options).pipe(
    // Naming the definition for a session that exists would redefine it, and move it to this server's workspace.
    Effect.catchTag("UnknownSession", (unknown) =>
      definition === undefined
        ? Effect.fail<Problem>({ _tag: unknown._tag, message: `${unknown.message} This server creates none.` })
        : runtime.send(session, kind, content, { ...options, definition, params }),
    ),
    Effect.map(({ id, outcome }) => ({ id, outcome })),
  )

const orNotWaiting =
  (what: string) =>
  (done: Effect.Effect<boolean, WakelineError>): Effect.Effect<void, Problem> =>
    Effect.flatMap(done, (changed) =>
      changed
        ? Effect.void
        : Effect.fail<Problem>({ _tag: "NotWaiting", message: `${what} List them again to see what still waits.` }),
    )

/** A send to a new session creates it as `named`, if that has a definition. */
export const writes = (
  runtime: Runtime,
  named: Named,
): Layer.Layer<HttpApiGroup.ApiGroup<"wakeline", "writes">, never, Authorization | JsonBody> =>
  HttpApiBuilder.group(api, "writes", (routes) =>
    routes
      .handle("followup", ({ path, payload }) => send(runtime, named, path.id, "followup", payload))
      .handle("steer", ({ path, payload }) => send(runtime, named, path.id, "steer", payload))
      .handle("inject", ({ path, payload }) => send(runtime, named, path.id, "inject", payload))
      .handle("edit", ({ path: { id, message }, payload: { content } }) =>
        runtime
          .using(id, (agent) => agent.edit(message, content))
          .pipe(orNotWaiting(`Message "${message}" is not in the queue.`)),
      )
      .handle("withdraw", ({ path: { id, message } }) =>
        runtime.withdraw(id, message).pipe(orNotWaiting(`Message "${message}" is not in the queue.`)),
      )
      .handle("answer", ({ path: { id, ask }, payload: { answer, ...options } }) =>
        runtime.answer(id, ask, answer, options).pipe(orNotWaiting(`Ask "${ask}" is not open.`)),
      )
      .handle("signal", ({ path, payload: { value, id } }) => runtime.signal(path.id, path.name, value, { id }))
      .handle("schedule", ({ path: { id, key }, payload }) => runtime.schedule(id, { key, ...payload }))
      .handle("unschedule", ({ path: { id, key } }) =>
        runtime.unschedule(id, key).pipe(orNotWaiting(`There is no schedule "${key}".`)),
      )
      .handle("remember", ({ path: { scope, key }, payload }) => runtime.shared(scope).set({ [key]: payload.value }))
      .handle("forget", ({ path: { scope, key } }) => runtime.shared(scope).set({ [key]: undefined }))
      .handle("cancel", ({ path }) => runtime.cancel(path.id))
      .handle("wake", ({ path }) => runtime.using(path.id, (agent) => agent.wake()))
      .handle("fork", ({ path, payload }) => runtime.fork(path.id, payload)),
  )
