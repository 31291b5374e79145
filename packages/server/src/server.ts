import { isIPv6 } from "node:net"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type * as HttpApp from "@effect/platform/HttpApp"
import * as HttpRouter from "@effect/platform/HttpRouter"
import * as HttpServer from "@effect/platform/HttpServer"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { InvalidInput, Runtime } from "wakeline/effect"
import { checkHostAndOrigin, requireToken } from "./access.ts"
import { api, type Problem } from "./api.ts"
import { jsonBody } from "./body.ts"
import { listen } from "./listener.ts"
import { checkOptions, type ServeOptions, type Settings } from "./options.ts"
import { asProblem } from "./problems.ts"
import { type RouteContext, routes } from "./routes.ts"
import { viewer } from "./viewer.ts"

/** A server that listens. `Closing` is what `close` gives: a Promise, or from `serveEffect` an Effect. */
export interface Server<Closing = Promise<void>> {
  readonly url: string
  readonly token: string
  /** Stops listening at once, and ends event streams and waits for results after `drainMs`. The runtime stays open. */
  close(options?: { readonly drainMs?: number | undefined }): Closing
}

/** How long a closing server waits for a commit to be answered, or for a client to take its last bytes. */
const CLOSE_TIMEOUT = "2 seconds"

/** The router's defaults would turn away ids of over 100 characters. The runtime judges those. */
const ROUTER = { maxParamLength: Number.POSITIVE_INFINITY, caseSensitive: true }

const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" }

const guard =
  ({ host, allowedHosts }: Settings) =>
  (app: HttpApp.Default): HttpApp.Default<Problem> =>
    Effect.flatMap(HttpServerRequest, ({ headers }) => {
      const problem = checkHostAndOrigin(headers, host, allowedHosts)
      return problem ? Effect.fail(problem) : app
    }).pipe(Effect.catchAllCause(asProblem))

const makeApp = Effect.fnUntraced(function* (
  context: RouteContext,
  settings: Settings,
): Effect.fn.Return<HttpApp.Default, never, Scope.Scope> {
  const services = yield* Layer.mergeAll(
    HttpApiBuilder.middleware(api, guard(settings)),
    HttpApiBuilder.middlewareOpenApi(),
    viewer,
    HttpApiBuilder.Router.Live,
    HttpApiBuilder.Middleware.layer,
    HttpServer.layerContext,
  ).pipe(
    Layer.provideMerge(routes(context)),
    Layer.provide([requireToken(settings.token), jsonBody(settings.maxBodyBytes)]),
    Layer.build,
  )

  const app = yield* HttpApiBuilder.httpApp.pipe(HttpRouter.withRouterConfig(ROUTER), Effect.provide(services))
  return Effect.map(Effect.provide(app, services), (response) =>
    HttpServerResponse.setHeaders(response, { ...HEADERS, ...response.headers }),
  )
})

/** Serves a runtime's sessions over HTTP until the caller's scope ends, if `close` has not ended it before. */
export const serveEffect = Effect.fnUntraced(function* (
  options: ServeOptions<Runtime>,
): Effect.fn.Return<Server<Effect.Effect<void>>, InvalidInput, Scope.Scope> {
  const { runtime, definition, params, whyNoAgents } = options
  const settings = yield* checkOptions(options)
  const { host, port, token } = settings

  const closing = yield* Effect.makeLatch()
  const app = yield* makeApp({ runtime, named: { definition, params }, whyNoAgents, closing: closing.await }, settings)
  const handler = yield* NodeHttpServer.makeHandler(app)

  const start = Effect.map(
    listen(host, port, handler),
    ({ port, drain, closeConnections }): Server<Effect.Effect<void>> => ({
      url: `http://${isIPv6(host) ? `[${host}]` : host}:${port}`,
      token,
      close: ({ drainMs = 0 } = {}) =>
        Effect.all([drain(drainMs), closing.open, drain(CLOSE_TIMEOUT), closeConnections], { discard: true }),
    }),
  )
  return yield* Effect.acquireRelease(start, (server) => server.close())
})
