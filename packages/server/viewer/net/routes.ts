// The server's routes, as the page uses them.
import type { Answer, Content, ListedSession, MessageKind, OpenAsk, Overview as RuntimeOverview } from "wakeline"
import { call, pathOf } from "./client.ts"

/** What is true of a session now, and cannot be read from its log. */
export interface Overview extends Omit<RuntimeOverview, "failure"> {
  /** Why this server could not run the session, or a fork of it. */
  readonly cannotOpen?: string
}

const get = async <A>(path: string, signal: AbortSignal): Promise<A> => (await call(path, { signal })).json()

const post = (path: string, json: object = {}): Promise<Response> => call(path, { method: "POST", json })

/** Why this server starts no sessions, if it does not. */
export const whyNoNewSessions = async (signal: AbortSignal): Promise<string | undefined> =>
  (await get<{ cannotCreate?: string }>("about", signal)).cannotCreate

/** A page of the sessions that pass a filter, which begins after the session `after`. */
export const listSessions = (
  filter: Readonly<Record<string, string>>,
  after: ListedSession | undefined,
  signal: AbortSignal,
): Promise<ReadonlyArray<ListedSession>> =>
  get(`sessions?${new URLSearchParams({ ...filter, ...(after && { after: `${after.updated}:${after.id}` }) })}`, signal)

/** What a session is doing, and what it waits for. */
export const overviewOf = (session: string, signal: AbortSignal): Promise<Overview> =>
  get(pathOf(session, "overview"), signal)

/** The exact body of a session's `n`th request. */
export const requestBody = async (session: string, n: number, signal: AbortSignal): Promise<string> =>
  (await call(pathOf(session, "requests", n), { signal })).text()

/** Sends a message. With the same `id`, it is safe to repeat. */
export const send = (
  session: string,
  kind: MessageKind,
  message: { readonly id: string; readonly content: string; readonly create: boolean },
): Promise<unknown> => post(pathOf(session, kind), message)

/** Changes a message that waits. */
export const edit = (session: string, message: string, content: Content): Promise<unknown> =>
  call(pathOf(session, "queue", message), { method: "PATCH", json: { content } })

/** Takes back a message that waits. */
export const withdraw = (session: string, message: string): Promise<unknown> =>
  call(pathOf(session, "queue", message), { method: "DELETE" })

/** Lets a parked inbox drain. */
export const wake = (session: string): Promise<unknown> => post(pathOf(session, "wake"))

/** Answers an approval or a question. */
export const answer = ({ session, id }: OpenAsk, answer: Answer): Promise<unknown> =>
  post(pathOf(session, "asks", id), { answer })

/** Ends the turn and parks the inbox. */
export const cancel = (session: string): Promise<unknown> => post(pathOf(session, "cancel"))

/** Gives the new session's id. */
export const fork = async (session: string, at: number, as: string | undefined): Promise<string> =>
  (await (await post(pathOf(session, "fork"), { at, as })).json()).id
