// How an SDK's requests leave the process. Node's `fetch` copies a body several times and passes each piece of a reply
// through two streams, which costs more than the rest of a step. So an encoded body goes straight to the dispatcher
// under `fetch`, which is where the connections, proxies and instrumentation are.
import { Readable } from "node:stream"
import type { Dispatcher } from "undici"
import type { Pieces } from "./encode.ts"

/** Where every copy of undici, Node's included, keeps the process's dispatcher. */
const GLOBAL_DISPATCHER = Symbol.for("undici.globalDispatcher.1")

const REDIRECTS = [301, 302, 303, 307, 308]

/** What is read of a successful response. */
export interface Answer {
  readonly headers: Headers
  readonly body: AsyncIterable<Uint8Array | string> | null
}

/** What passes by the SDK, between `sendDirectly` and `directFetch`. */
interface Bypass {
  readonly pieces: Pieces
  readonly signal: AbortSignal
  /** Takes the body of the response. */
  readonly sink: Readable
}

type Post = Omit<RequestInit, "dispatcher"> & { readonly bypass: Bypass; readonly dispatcher?: Dispatcher }

/**
 * Whether a client with these options may use `directFetch`. A host's own `fetch`, given or made global, gets each body
 * as text, and so does the SDK's log.
 */
export const maySendDirectly = (options: { readonly fetch?: unknown; readonly logLevel?: unknown }): boolean =>
  options.fetch === undefined && options.logLevel === "off" && String(fetch).includes("internal/deps/undici")

/** Sends a body through an SDK that has `directFetch`. `call` makes the SDK's request, with the options it is given. */
export const sendDirectly = async (
  pieces: Pieces,
  signal: AbortSignal,
  call: (options: { readonly body: object; readonly fetchOptions: object }) => Promise<Response>,
): Promise<Answer> => {
  // An error is thrown to whoever reads it, and there may be nobody.
  const sink = new Readable({ read: () => {} }).on("error", () => {})
  const { headers, body } = await call({ body: {}, fetchOptions: { bypass: { pieces, signal, sink } } })
  return { headers, body: body ?? sink }
}

const headersIn = (raw: ReadonlyArray<Buffer>): Array<[string, string]> =>
  raw.flatMap((name, at) => (at % 2 ? [] : [[name.toString("latin1"), raw[at + 1]?.toString("latin1") ?? ""]]))

const requestOf = (url: URL, { headers, bypass: { pieces } }: Post): Dispatcher.DispatchOptions => {
  const length = pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0)
  const given = Object.fromEntries(headers instanceof Headers ? headers : new Headers(headers))
  return {
    origin: url.origin,
    path: url.pathname + url.search,
    method: "POST",
    headers: { ...given, "accept-encoding": "identity", "content-length": String(length) },
    // undici takes any iterable, as its manual says and its types do not.
    body: pieces as unknown as Readable,
  }
}

/** Only a refusal's body is in the response, for the SDK to read. The errors are those of `fetch`, which it knows. */
const post = (url: URL, init: Post): Promise<Response> =>
  new Promise((resolve, reject) => {
    const { signal, sink } = init.bypass
    let hangUp: (() => void) | undefined
    const onAbort = (): void => {
      reject(signal.reason)
      hangUp?.()
    }
    signal.throwIfAborted()
    signal.addEventListener("abort", onAbort)
    // A reader that leaves early closes the stream.
    sink.on("close", () => hangUp?.())

    const dispatcher: Dispatcher = init.dispatcher ?? Reflect.get(globalThis, GLOBAL_DISPATCHER)
    dispatcher.dispatch(requestOf(url, init), {
      onConnect: (abort) => {
        hangUp = abort
        if (signal.aborted) abort()
      },
      onHeaders: (status, raw, _resume, statusText) => {
        const head = { status, statusText, headers: headersIn(raw) }
        if (status >= 200) resolve(new Response(status >= 400 ? sink : null, head))
        return true
      },
      onData: (piece) => {
        sink.push(piece)
        return true
      },
      onComplete: () => {
        hangUp = undefined
        sink.push(null)
      },
      onError: (cause) => {
        reject(new TypeError("fetch failed", { cause }))
        // This drops what is unread, so the reader first gets a turn to take what came before the error.
        setImmediate(() => sink.destroy(new TypeError("terminated", { cause })))
      },
    })
  })

/** The `fetch` of an SDK that is used with `sendDirectly`. Other requests, and redirects, are left to Node's. */
export const directFetch: typeof fetch = async (url, init) => {
  if (!init || !("bypass" in init)) return fetch(url, init)

  const { pieces, signal, sink } = init.bypass as Bypass
  const response = await post(new URL(String(url)), init as Post)
  if (!REDIRECTS.includes(response.status)) return response
  sink.destroy()
  return fetch(url, { ...init, body: pieces.join(""), signal })
}
