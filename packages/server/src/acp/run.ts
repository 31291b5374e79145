import * as Effect from "effect/Effect"
import type { Runtimes, ServeAcpOptions } from "./options.ts"

/** Acts as an ACP agent for one client, until the client's input ends. Then it closes the sessions that it opened. */
export const serveAcpEffect = (options: ServeAcpOptions<Runtimes>): Effect.Effect<void> =>
  Effect.flatMap(
    Effect.promise(() => import("./agent.ts")),
    ({ serveClient }) => serveClient(options),
  )
