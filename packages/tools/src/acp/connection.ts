// The process of an ACP agent, and the connection to it.
import { Readable, Writable } from "node:stream"
import { type ClientApp, type ClientContext, ndJsonStream, RequestError } from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Program, startPeer } from "../shell/process-group.ts"
import { ToolError } from "../tool-error.ts"

/** Sends the agent a request or a notification. A failure tells what the agent answered, or how its process ended. */
export type Send = <A>(say: (agent: ClientContext) => Promise<A>) => Effect.Effect<A, ToolError>

const AUTH_REQUIRED = RequestError.authRequired().code

/** Starts the program and connects `app` to it. Both end with the scope. */
export const connect = Effect.fnUntraced(function* (
  app: ClientApp,
  program: Omit<Program, "onOutput">,
): Effect.fn.Return<Send, ToolError, Scope.Scope> {
  const peer = yield* startPeer(program)

  // An answer that it gave just before may still be on its way through the SDK.
  const ended = Effect.flatMap(Effect.zipLeft(peer.ended, Effect.sleep("200 millis")), (how) => {
    const remedy = "Check its command, and what it has changed before you repeat the work."
    return new ToolError(`The agent's program ended before it answered: ${how}. ${remedy}`)
  })

  const connection = yield* Effect.acquireRelease(
    Effect.sync(() => app.connect(ndJsonStream(Writable.toWeb(peer.stdin), Readable.toWeb(peer.stdout)))),
    (connection) => Effect.sync(() => connection.close()),
  )

  const explain = (error: unknown): Effect.Effect<never, ToolError> => {
    if (!(error instanceof RequestError)) {
      const onTimeout = (): ToolError =>
        new ToolError(`The connection to the agent broke (${error}). Check what it has changed.`)
      return Effect.timeoutFail(ended, { duration: "2 seconds", onTimeout })
    }
    const details = error.data ? ` ${JSON.stringify(error.data)}` : ""
    const remedy = error.code === AUTH_REQUIRED ? " The user must log in with the agent's own program first." : ""
    return new ToolError(`The agent answered with an error: ${error.message}${details}${remedy}`)
  }

  return (say) =>
    Effect.tryPromise({ try: () => say(connection.agent), catch: (error) => error }).pipe(
      Effect.catchAll(explain),
      Effect.raceFirst(ended),
    )
})
