// What each route that changes a session does.
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import type {
  FollowupOptions,
  InjectOptions,
  MessageKind,
  Receipt,
  SteerOptions,
  UnknownSession,
  WakelineError,
} from "wakeline/effect"
import { type Authorization, api, type JsonBody, type Problem } from "./api.ts"
import { cannotCreate, type Hosting } from "./availability.ts"
import type * as Body from "./schemas.ts"

type Payload = typeof Body.Send.Type & FollowupOptions & SteerOptions & InjectOptions

const send = (
  hosting: Hosting,
  session: string,
  kind: MessageKind,
  { content, create = true, ...options }: Payload,
): Effect.Effect<typeof Body.Receipt.Type, Problem> => {
  const { runtime, named } = hosting
  const sendToNew = ({ _tag, message }: UnknownSession): Effect.Effect<Receipt, Problem> =>
    named.definition === undefined
      ? Effect.flatMap(cannotCreate(hosting), (why) => Effect.fail<Problem>({ _tag, message: `${message} ${why}` }))
      : runtime.send(session, kind, content, { ...options, ...named })

  return runtime.send(session, kind, content, options).pipe(
    // Naming the definition for a session that exists would redefine it, and move it to this server's workspace.
    Effect.catchTag("UnknownSession", (unknown) => (create ? sendToNew(unknown) : unknown)),
    Effect.map(({ id, outcome }) => ({ id, outcome })),
  )
}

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
  hosting: Hosting,
): Layer.Layer<HttpApiGroup.ApiGroup<"wakeline", "writes">, never, Authorization | JsonBody> => {
  const { runtime } = hosting
  return HttpApiBuilder.group(api, "writes", (routes) =>
    routes
      .handle("followup", ({ path, payload }) => send(hosting, path.id, "followup", payload))
      .handle("steer", ({ path, payload }) => send(hosting, path.id, "steer", payload))
      .handle("inject", ({ path, payload }) => send(hosting, path.id, "inject", payload))
      .handle("edit", ({ path: { id, message }, payload: { content } }) =>
        runtime.edit(id, message, content).pipe(orNotWaiting(`Message "${message}" is not in the queue.`)),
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
      .handle("wake", ({ path }) => runtime.wake(path.id))
      .handle("fork", ({ path, payload }) => runtime.fork(path.id, payload)),
  )
}
