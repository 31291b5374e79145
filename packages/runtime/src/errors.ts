import { inspect } from "node:util"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"

/** The agent's scope has ended. */
export class AgentClosed extends Data.TaggedError("AgentClosed")<{ readonly session: string }> {
  override get message(): string {
    return `Agent "${this.session}" is closed. Open its session again to go on.`
  }
}

/** Another runtime owns the session, or has taken it over. */
export class SessionBusy extends Data.TaggedError("SessionBusy")<{ readonly session: string; readonly owner: string }> {
  override get message(): string {
    return `Session "${this.session}" is in use by ${this.owner}. Send it a message, or wait until it is closed.`
  }
}

/** The database holds no session with this id. */
export class UnknownSession extends Data.TaggedError("UnknownSession")<{ readonly session: string }> {
  override get message(): string {
    return `There is no session "${this.session}" in this database. List the sessions to find its id.`
  }
}

/** The inbox holds as much as it may. The new message was not accepted. */
export class InboxFull extends Data.TaggedError("InboxFull")<{
  readonly session: string
  /** In messages, and in bytes. */
  readonly limit: number
  readonly byteLimit?: number
}> {
  override get message(): string {
    const most = `${this.limit} messages${this.byteLimit ? ` and ${this.byteLimit} bytes` : ""}`
    return `The inbox of "${this.session}" is full: it holds at most ${most}. Let the agent work, or withdraw some.`
  }
}

/** An argument or an option was refused. Nothing changed. */
export class InvalidInput extends Data.TaggedError("InvalidInput")<{
  readonly message: string
  /** What the host's own code threw, if that is the reason. */
  readonly cause?: unknown
}> {}

/** The database could not be opened, read or written. */
export class StoreError extends Data.TaggedError("StoreError")<{
  /** `unavailable` may pass, as a full disk does. The others need a person. */
  readonly reason: "unavailable" | "unusable" | "damaged"
  /** The answer to a write was lost on the network, so it may have been stored after all. */
  readonly inDoubt?: boolean
  readonly message: string
  /** The driver's error, if this was made from one. It does not travel between nodes. */
  readonly cause?: unknown
}> {}

/** Every error that the API fails with. */
export type WakelineError = AgentClosed | SessionBusy | UnknownSession | InboxFull | InvalidInput | StoreError

/** An Effect that may fail with one of those. */
export type Attempt<A = void, R = never> = Effect.Effect<A, WakelineError, R>

/** The message of any thrown or failed value. */
export const messageOf = (error: unknown): string => {
  const message = typeof error === "object" && error !== null && "message" in error ? error.message : error
  if (typeof message === "string" && message.trim() !== "") return message
  return error instanceof Error || typeof error === "string" ? String(error) : inspect(error)
}

/** Emits a process warning, for a fault that must not stop the agent and has no caller to be reported to. */
export const warn = (what: string, cause?: unknown): void => {
  const warning = new Error(cause === undefined ? what : `${what}: ${messageOf(cause)}`, { cause })
  process.emitWarning(Object.assign(warning, { name: "Wakeline" }))
}

const MAX_REMEMBERED = 1000
const warned = new Set<string>()

/** The same, once for each text: for a mistake that a host tends to make at every call. */
export const warnOnce = (what: string): void => {
  if (warned.has(what)) return
  if (warned.size >= MAX_REMEMBERED) warned.clear()
  warned.add(what)
  warn(what)
}
