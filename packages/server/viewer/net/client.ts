// Calling the server. Paths are relative, so the page also works under a proxy's prefix.
import { type Signal, signal } from "@preact/signals"
import { token } from "../address.ts"

/** The server answered, and said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}

/** Whether a token was turned down, which is why the page asks for another. */
export const wasRefused: Signal<boolean> = signal(false)

/** Whether the last request got an answer. */
export const isReachable: Signal<boolean> = signal(true)

/** What `fetch` throws when a connection fails is a `TypeError`, in each browser's own words. */
export const isOffline = (error: unknown): boolean => error instanceof TypeError

/** Whether the server said that there is no such thing. */
export const isMissing = (error: unknown): boolean => error instanceof Refusal && error.status === 404

/** What to tell the user of an error. */
export const messageOf = (error: unknown): string => {
  if (isOffline(error)) return "The server cannot be reached."
  return error instanceof Error ? error.message : String(error)
}

interface Options {
  readonly method?: "POST" | "PATCH" | "DELETE"
  readonly signal?: AbortSignal
  readonly headers?: Readonly<Record<string, string>>
  readonly json?: object
}

/** A response that succeeded. */
export const call = async (path: string, { method, json, headers, signal }: Options): Promise<Response> => {
  // A browser would resolve these as it does a folder's, and so call another route.
  if (path.split("/").some((part) => part === "." || part === "..")) {
    throw new Refusal(400, 'A browser cannot ask for the id "." or "..". Use the command line or the library.')
  }
  const used = token.value
  // No token has other characters, and a header could not hold them.
  const bearer = used?.replace(/[^\x21-\x7e]/g, "?")
  const response = await fetch(path, {
    method,
    signal,
    headers: { authorization: `Bearer ${bearer}`, ...(json && { "content-type": "application/json" }), ...headers },
    body: json && JSON.stringify(json),
  }).catch((error: unknown) => {
    if (isOffline(error)) isReachable.value = false
    throw error
  })
  isReachable.value = true
  if (response.ok) return response

  if (response.status === 401 && token.value === used) {
    wasRefused.value = true
    token.value = null
  }
  const problem: { message?: string } | null = await response.json().catch(() => null)
  throw new Refusal(response.status, problem?.message ?? `The server answered with status ${response.status}.`)
}

/** The path of one of a session's routes. */
export const pathOf = (session: string, ...rest: ReadonlyArray<string | number>): string =>
  ["sessions", session, ...rest].map(encodeURIComponent).join("/")
