// The server's routes, as the page uses them.
import type { Answer, Content, Message, MessageKind, OpenAsk, SessionInfo, Status } from "wakeline"
import { call, pathOf } from "./client.ts"

/** A descendant that has work under way. */
export interface BusySubagent {
  readonly id: string
  readonly title: string
  readonly state: "running" | "waiting" | "paused"
}

/** What is true of a session now, and cannot be read from its log. */
export interface Overview {
  readonly created: number
  readonly root: string
  readonly status: Status
  /** Whether some process holds the session. */
  readonly owned: boolean
  /** Why this server could not run it, or a fork of it. */
  readonly cannotOpen?: string
  /** The messages that are stored, and not yet in the log. */
  readonly mail: ReadonlyArray<Message>
  readonly asks: ReadonlyArray<OpenAsk>
  readonly subagents: ReadonlyArray<BusySubagent>
}

const get = async <A>(path: string, signal: AbortSignal): Promise<A> => (await call(path, { signal })).json()

const post = (path: string, json: object = {}): Promise<Response> => call(path, { method: "POST", json })

/** Why this server starts no sessions, if it does not. */
export const whyNoNewSessions = async (signal: AbortSignal): Promise<string | undefined> =>
  (await get<{ cannotCreate?: string }>("about", signal)).cannotCreate

/** A page of the sessions that pass a filter, which begins after the session `after`. */
export const listSessions = (
  filter: Readonly<Record<string, string>>,
  after: SessionInfo | undefined,
  signal: AbortSignal,
): Promise<ReadonlyArray<SessionInfo>> =>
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
