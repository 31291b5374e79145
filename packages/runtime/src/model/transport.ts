// How an SDK's requests leave the process. Node's `fetch` copies a body several times and passes each piece of a reply
// through two streams, which costs more than the rest of a step. So an encoded body goes straight to the dispatcher
// under `fetch`, which is where the connections, proxies and instrumentation are.
import { Readable, type Transform } from "node:stream"
import { constants, createBrotliDecompress, createUnzip } from "node:zlib"
import type { Dispatcher } from "undici"
import type { Pieces } from "./encode.ts"

/** Where every copy of undici, Node's included, keeps the process's dispatcher. */
const GLOBAL_DISPATCHER = Symbol.for("undici.globalDispatcher.1")

const REDIRECTS = [301, 302, 303, 307, 308]
/** What `fetch` leaves out when it is redirected to another origin. */
const ORIGIN_BOUND = ["authorization", "proxy-authorization", "cookie", "host"]

const unzip = (): Transform => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })

/** By content encoding. None is asked for, but a gateway may compress all the same. */
const DECOMPRESSORS = new Map([
  ["gzip", unzip],
  ["x-gzip", unzip],
  ["deflate", unzip],
  ["br", () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
])

/** What is read of a successful response. */
export interface StreamedResponse {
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
): Promise<StreamedResponse> => {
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

/** Takes a piece of a body, or `null` at its end. */
type Feed = (piece: Buffer | null) => unknown

const feedOf = (sink: Readable, encoding: string | null): Feed => {
  const decompressor = DECOMPRESSORS.get(encoding?.toLowerCase() ?? "")?.()
  if (!decompressor) return (piece) => sink.push(piece)

  decompressor
    .on("data", (piece) => sink.push(piece))
    .on("end", () => sink.push(null))
    .on("error", (cause) => sink.destroy(new TypeError("terminated", { cause })))
  sink.on("close", () => decompressor.destroy())
  return (piece) => (piece ? decompressor.write(piece) : decompressor.end())
}

/** Only a refusal's body is in the response, for the SDK to read. The errors are those of `fetch`, which it knows. */
const post = (url: URL, init: Post): Promise<Response> =>
  new Promise((resolve, reject) => {
    const { signal, sink } = init.bypass
    let hangUp: (() => void) | undefined
    let feed: Feed | undefined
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
        if (status < 200) return true
        // Node's `Response` takes a Node stream. The browser's types, with which the viewer is checked, do not.
        const body = status >= 400 ? (sink as unknown as ReadableStream) : null
        const response = new Response(body, { status, statusText, headers: headersIn(raw) })
        feed = feedOf(sink, response.headers.get("content-encoding"))
        resolve(response)
        return true
      },
      onData: (piece) => {
        feed?.(piece)
        return true
      },
      onComplete: () => {
        hangUp = undefined
        feed?.(null)
      },
      onError: (cause) => {
        reject(new TypeError("fetch failed", { cause }))
        // This drops what is unread, so the reader first gets a turn to take what came before the error.
        setImmediate(() => sink.destroy(new TypeError("terminated", { cause })))
      },
    })
  })

/** Goes on from a redirect as `fetch` would. To start again would have the first server take the request twice. */
const redirected = (from: URL, to: URL, status: number, { bypass, ...init }: Post): Promise<Response> => {
  const keepsBody = status >= 307
  const headers = new Headers(init.headers)
  if (to.origin !== from.origin) for (const name of ORIGIN_BOUND) headers.delete(name)
  if (!keepsBody) headers.delete("content-type")

  const request = keepsBody ? { body: bypass.pieces.join("") } : { method: "GET", body: null }
  return fetch(to, { ...(init as RequestInit), ...request, headers, signal: bypass.signal })
}

/** The `fetch` of an SDK that is used with `sendDirectly`. Other requests are left to Node's. */
export const directFetch: typeof fetch = async (url, init) => {
  if (!init || !("bypass" in init)) return fetch(url, init)

  const [from, request] = [new URL(String(url)), init as Post]
  const response = await post(from, request)
  const location = response.headers.get("location")
  if (location === null || !REDIRECTS.includes(response.status)) return response
  request.bypass.sink.destroy()
  return redirected(from, new URL(location, from), response.status, request)
}
