// What each route of the API does.
import type * as HttpApi from "@effect/platform/HttpApi"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import type { Runtime } from "wakeline/effect"
import { type Authorization, api, type JsonBody, type Problem } from "./api.ts"
import type { Command, Execute } from "./command.ts"
import { eventStream } from "./event-stream.ts"

/** What the routes work with. */
export interface Backing {
  readonly runtime: Runtime
  readonly execute: Execute
  /** Ends when the server closes, and with it the requests that could otherwise last for ever. */
  readonly closing: Effect.Effect<void>
}

const pending = { reason: "pending" } as const

const notFound = (message: string): Effect.Effect<never, Problem> => Effect.fail({ _tag: "NotFound", message })

const reads = ({ runtime, closing }: Backing) =>
  HttpApiBuilder.group(api, "reads", (routes) =>
    routes
      .handle("sessions", ({ urlParams: { limit, ...filter } }) =>
        Effect.map(runtime.sessions(filter), (sessions) => sessions.slice(0, limit)),
      )
      .handle("session", ({ path: { id } }) =>
        Effect.zipWith(runtime.session(id), runtime.inspect(id), (info, { status }) => ({ ...info, status })),
      )
      .handle("events", ({ path: { id }, urlParams, headers }) => {
        // A client that reconnects repeats its URL, so the header is the newer of the two.
        const events = runtime.events(id, { ...urlParams, after: headers["last-event-id"] ?? urlParams.after })
        return Effect.as(runtime.session(id), eventStream(id, Stream.interruptWhen(events, closing)))
      })
      .handle("result", ({ path: { id, message }, urlParams: { wait } }) =>
        Effect.gen(function* () {
          const waiting = runtime.result(id, message, { waitMs: wait && wait * 1000 })
          const result = yield* Effect.raceFirst(waiting, Effect.as(closing, pending))
          if (result === undefined) return yield* notFound(`Session "${id}" has no message "${message}".`)

          const { reason } = result
          return reason === "closed" || reason === "pending" ? pending : { ...result, reason }
        }),
      )
      .handle("queue", ({ path: { id } }) => Effect.map(runtime.inspect(id), ({ pending }) => pending))
      .handle("asks", ({ path: { id } }) => Effect.map(runtime.inspect(id), ({ asks }) => asks))
      .handle("request", ({ path: { id, n } }) =>
        Effect.catchTag(runtime.request(id, n), "InvalidInput", ({ message }) => notFound(message)),
      ),
  )

const writes = ({ runtime, execute }: Backing) => {
  const send = (message: Omit<Extract<Command, { _tag: "Send" }>, "_tag">) =>
    Effect.filterOrDieMessage(execute({ _tag: "Send", ...message }), Predicate.isNotNull, "A send got no receipt.")
  const change = (command: Command): Effect.Effect<void, Problem> => Effect.asVoid(execute(command))

  return HttpApiBuilder.group(api, "writes", (routes) =>
    routes
      .handle("followup", ({ path, payload }) => send({ session: path.id, kind: "followup", ...payload }))
      .handle("steer", ({ path, payload }) => send({ session: path.id, kind: "steer", ...payload }))
      .handle("inject", ({ path, payload }) => send({ session: path.id, kind: "inject", ...payload }))
      .handle("edit", ({ path, payload }) => change({ _tag: "Edit", session: path.id, id: path.message, ...payload }))
      .handle("withdraw", ({ path }) => change({ _tag: "Withdraw", session: path.id, id: path.message }))
      .handle("answer", ({ path, payload }) => change({ _tag: "Answer", session: path.id, id: path.ask, ...payload }))
      .handle("cancel", ({ path }) => change({ _tag: "Cancel", session: path.id }))
      .handle("wake", ({ path }) => change({ _tag: "Wake", session: path.id }))
      .handle("fork", ({ path, payload }) => runtime.fork(path.id, payload)),
  )
}

const open = HttpApiBuilder.group(api, "open", (routes) =>
  routes.handle("health", () => Effect.succeed({ ok: true as const })),
)

/** The API, implemented. */
export const routes = (backing: Backing): Layer.Layer<HttpApi.Api, never, Authorization | JsonBody> =>
  Layer.provide(HttpApiBuilder.api(api), [reads(backing), writes(backing), open])
