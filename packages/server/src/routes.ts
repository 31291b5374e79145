// The API, put together, and what each route that only reads does.
import type * as HttpApi from "@effect/platform/HttpApi"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { type Authorization, api, type JsonBody, type Problem } from "./api.ts"
import { cannotCreate, cannotOpen, type Hosting } from "./availability.ts"
import { eventStream } from "./event-stream.ts"
import { writes } from "./writes.ts"

/** What the routes work with. */
export interface RouteContext extends Hosting {
  /** Ends when the server closes, and with it the requests that could otherwise last for ever. */
  readonly closing: Effect.Effect<void>
}

const pending = { reason: "pending" } as const

const notFound = (message: string): Effect.Effect<never, Problem> => Effect.fail({ _tag: "NotFound", message })

const reads = (
  context: RouteContext,
): Layer.Layer<HttpApiGroup.ApiGroup<"wakeline", "reads">, never, Authorization> => {
  const { runtime, closing } = context
  return HttpApiBuilder.group(api, "reads", (routes) =>
    routes
      .handle("sessions", ({ urlParams }) => runtime.sessions(urlParams))
      .handle("session", ({ path: { id } }) =>
        Effect.zipWith(runtime.session(id), runtime.inspect(id), (info, { status }) => ({ ...info, status })),
      )
      .handle("overview", ({ path: { id } }) =>
        Effect.gen(function* () {
          const { failure, ...overview } = yield* runtime.overview(id)
          return { ...overview, cannotOpen: yield* cannotOpen(context, yield* runtime.session(id), failure) }
        }),
      )
      .handle("about", () => Effect.all({ cannotCreate: cannotCreate(context) }))
      .handle("events", ({ path: { id }, urlParams, headers }) => {
        // A client that reconnects repeats its URL, so the header is the newer of the two.
        const events = runtime.events(id, { ...urlParams, after: headers["last-event-id"] ?? urlParams.after })
        return Effect.as(runtime.session(id), eventStream(id, Stream.interruptWhen(events, closing)))
      })
      .handle("messages", ({ path: { id }, urlParams }) => runtime.messages(id, urlParams))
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
      .handle("schedules", ({ path: { id } }) => Effect.map(runtime.inspect(id), ({ schedules }) => schedules))
      .handle("waits", ({ path: { id } }) => Effect.map(runtime.inspect(id), ({ waits }) => waits))
      .handle("shared", ({ path }) => Effect.map(runtime.shared(path.scope).entries(), Object.fromEntries))
      .handle("request", ({ path: { id, n } }) =>
        Effect.catchTag(runtime.request(id, n), "InvalidInput", ({ message }) => notFound(message)),
      ),
  )
}

const open = HttpApiBuilder.group(api, "open", (routes) =>
  routes.handle("health", () => Effect.succeed({ ok: true as const })),
)

/** The API, implemented. */
export const routes = (context: RouteContext): Layer.Layer<HttpApi.Api, never, Authorization | JsonBody> =>
  Layer.provide(HttpApiBuilder.api(api), [reads(context), writes(context), open])
