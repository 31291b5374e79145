import * as Path from "node:path"
import {
  isJSONRPCRequest,
  ReadBuffer,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import type * as Scope from "effect/Scope"
import { startPeer } from "../shell/process-group.ts"
import { atMost } from "../shell/spawn.ts"
import type { ToolError } from "../tool-error.ts"
import type { Target } from "./target.ts"

/** A transport to a server, and how to tell that it has broken. */
export interface Channel {
  readonly transport: Transport
  /** Waits until the server is known to be gone, and says why. */
  readonly lost: Effect.Effect<string>
}

/** The code of the error that stands in for an answer when a call's HTTP stream ends without one. */
export const STREAM_ENDED = -31_999

/** A clause for an HTTP status that is no success. */
export const answeredWith = (status: number): string => {
  const hint =
    status === 401 || status === 403
      ? ', so sign in with "wakeline mcp login NAME", or check the credentials in its entry'
      : ""
  return `it answered with HTTP ${status}${hint}`
}

const INHERITED = /^(HOME|LOGNAME|PATH|SHELL|TERM|USER|LANG|TZ|TMPDIR|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i
const MAX_MESSAGE_MB = 64

/** The SDK's own stdio transport ends only its direct child, and nothing when the host is killed. */
const localChannel = Effect.fnUntraced(function* (
  config: Extract<Target, { command: string }>,
): Effect.fn.Return<Channel, ToolError, Scope.Scope> {
  const { stdin, stdout, ended } = yield* startPeer({
    argv: [config.command, ...config.args],
    cwd: Path.resolve(config.base, config.cwd ?? "."),
    env: { ...Record.filter(process.env, (_, name) => INHERITED.test(name)), ...config.env },
  })

  // The end of its input asks a server to leave. Signals follow for one that does not.
  yield* Effect.addFinalizer(() => Effect.sync(() => stdin.end()).pipe(Effect.zipRight(atMost(ended, "1 second"))))

  const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MB * 1024 * 1024 })
  const deliver = (): void => {
    for (;;) {
      try {
        const message = buffer.readMessage()
        if (message === null) return
        transport.onmessage?.(message)
      } catch {
        // Servers log to stdout by mistake, in JSON too. Such a line is skipped.
      }
    }
  }
  const receive = (chunk: Buffer): void => {
    try {
      buffer.append(chunk)
    } catch {
      stdout.destroy(new Error(`it sent a message of over ${MAX_MESSAGE_MB} MB`))
    }
    deliver()
  }
  const transport: Transport = {
    start: async () => void stdout.on("data", receive),
    send: async (message) => void stdin.write(serializeMessage(message)),
    close: async () => transport.onclose?.(),
  }

  const broken = Effect.async<string>(
    (resume) => void stdout.on("error", ({ message }) => resume(Effect.succeed(message))),
  )
  return { transport, lost: Effect.race(ended, broken) }
})

/** The SDK leaves a call waiting for its time-out when the stream that should answer it has ended. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<Transport["send"]>): Promise<void> {
    if (!isJSONRPCRequest(message) || message.method !== "tools/call") return super.send(message, options)

    // The client ignores this for a call that has had its answer.
    const error = { code: STREAM_ENDED, message: "the connection ended before the answer" }
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error })
    return super.send(message, { ...options, onRequestStreamEnd })
  }
}

const remoteChannel = ({ type, url, headers, fetch }: Extract<Target, { url: string }>): Channel => {
  const options = { requestInit: { headers }, ...(fetch && { fetch }) }
  if (type?.toLowerCase() !== "sse") return { transport: new HttpTransport(new URL(url), options), lost: Effect.never }

  // Here one stream carries every answer, and the session ends with it.
  const transport = new SSEClientTransport(new URL(url), options)
  const broken = new Promise<string>((resolve) => {
    transport.onerror = (error) => {
      if (error instanceof SseError) resolve(error.code && error.code >= 400 ? answeredWith(error.code) : error.message)
    }
  })
  return { transport, lost: Effect.promise(() => broken) }
}

/** Tells an HTTP server that it may forget the session. */
export const endSession = ({ transport }: Channel): Effect.Effect<void> =>
  transport instanceof HttpTransport
    ? atMost(
        Effect.tryPromise(() => transport.terminateSession()),
        "1 second",
      )
    : Effect.void

/** Starts the server's program, if it has one. That ends with the scope. */
export const openChannel = (config: Target): Effect.Effect<Channel, ToolError, Scope.Scope> =>
  "command" in config ? localChannel(config) : Effect.sync(() => remoteChannel(config))
