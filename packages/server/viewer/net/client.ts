// The server's routes, as the page uses them. Paths are relative, so the page also works under a proxy's prefix.
import { type Signal, signal } from "@preact/signals"
import type { Answer, MessageKind, Outcome, SessionInfo, Status } from "wakeline"
import { setToken, token } from "../address.ts"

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

/** What `fetch` throws when a connection fails is a `TypeError`, in each browser's own words. */
export const messageOf = (error: unknown): string => {
  if (error instanceof TypeError) return "The server cannot be reached."
  return error instanceof Error ? error.message : String(error)
}

interface Options {
  readonly signal?: AbortSignal
  readonly headers?: Readonly<Record<string, string>>
  /** Makes the request a POST. */
  readonly json?: object
}

/** A response that succeeded. */
export const call = async (path: string, { json, headers, signal }: Options): Promise<Response> => {
  const used = token.value
  // No token has other characters, and a header could not hold them.
  const bearer = used?.replace(/[^\x21-\x7e]/g, "?")
  const response = await fetch(path, {
    signal,
    headers: { authorization: `Bearer ${bearer}`, ...(json && { "content-type": "application/json" }), ...headers },
    ...(json && { method: "POST", body: JSON.stringify(json) }),
  })
  if (response.ok) return response

  if (response.status === 401 && token.value === used) {
    wasRefused.value = true
    setToken(undefined)
  }
  const problem: { message?: string } | null = await response.json().catch(() => null)
  throw new Refusal(response.status, problem?.message ?? `The server answered with status ${response.status}.`)
}

/** The path of one of a session's routes. */
export const pathOf = (session: string, ...rest: ReadonlyArray<string | number>): string =>
  ["sessions", session, ...rest].map(encodeURIComponent).join("/")

/** All sessions, or those that hold the text `search`. */
export const listSessions = async (search: string, signal: AbortSignal): Promise<ReadonlyArray<SessionInfo>> =>
  (await call(search ? `sessions?${new URLSearchParams({ search })}` : "sessions", { signal })).json()

/** What a session is doing now. */
export const statusOf = async (session: string, signal: AbortSignal): Promise<Status> =>
  (await (await call(pathOf(session), { signal })).json()).status

/** The exact body of a session's `n`th request. */
export const requestBody = async (session: string, n: number, signal: AbortSignal): Promise<string> =>
  (await call(pathOf(session, "requests", n), { signal })).text()

/** Sends a message. With the same `id`, it is safe to repeat. */
export const send = async (
  session: string,
  kind: MessageKind,
  message: { readonly id: string; readonly content: string },
): Promise<Outcome> => (await (await call(pathOf(session, kind), { json: message })).json()).outcome

/** Answers an approval or a question. */
export const answer = (session: string, ask: string, answer: Answer): Promise<unknown> =>
  call(pathOf(session, "asks", ask), { json: { answer } })

/** Ends the turn and parks the inbox. */
export const cancel = (session: string): Promise<unknown> => call(pathOf(session, "cancel"), { json: {} })

/** Gives the new session's id. */
export const fork = async (session: string, at: number, as: string | undefined): Promise<string> =>
  (await (await call(pathOf(session, "fork"), { json: { at, as } })).json()).id
