// The server for hosts of the Promise API.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type * as Promised from "wakeline"
import { InvalidInput, type Runtime } from "wakeline/effect"
import { effectRuntimeOf } from "wakeline/port"
import type { ServeAcpOptions } from "./acp/options.ts"
import { serveAcpEffect } from "./acp/run.ts"
import type { ServeOptions } from "./options.ts"
import { type Server, serveEffect } from "./server.ts"

const innerOf = (facade: Promised.Runtime, caller: string): Runtime => {
  const runtime = effectRuntimeOf(facade)
  if (runtime !== undefined) return runtime
  throw new InvalidInput({
    message: `${caller} takes what createRuntime gave. For an Effect runtime, use ${caller}Effect.`,
  })
}

/** Serves a runtime's sessions over HTTP until `close`. */
export const serve = async (options: ServeOptions): Promise<Server> => {
  const runtime = innerOf(options.runtime, "serve")
  const scope = Effect.runSync(Scope.make())
  const started = await Effect.runPromiseExit(Scope.extend(serveEffect({ ...options, runtime }), scope))
  if (Exit.isFailure(started)) {
    const error = Cause.originalError(Cause.squash(started.cause))
    // Its stack has only Effect's frames. Here, the stack has the host's `await`s.
    if (error instanceof InvalidInput) Error.captureStackTrace(error)
    throw error
  }

  const { close, ...server } = started.value
  return { ...server, close: (how) => Effect.runPromise(Effect.zipRight(close(how), Scope.close(scope, Exit.void))) }
}

/** Acts as an ACP agent for one client, and resolves when the client's input has ended. */
export const serveAcp = async (options: ServeAcpOptions): Promise<void> =>
  Effect.runPromise(serveAcpEffect({ ...options, runtime: innerOf(options.runtime, "serveAcp") }))
