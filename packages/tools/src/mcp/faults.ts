// What the SDK throws, in the terms that matter here: did the call run, and is the connection still good?
import {
  InsufficientScopeError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from "@modelcontextprotocol/client"
import * as Data from "effect/Data"
import * as Predicate from "effect/Predicate"
import { answeredWith, STREAM_ENDED } from "./transports.ts"

/** An exchange with a server failed. */
export class Fault extends Data.TaggedError("Fault")<{
  /**
   * `refused`: the server answered with an error. `unsent`: it never took the request. `unreadable`: it answered in
   * no form that MCP has. `silent`: it did not answer in time. `lost`: the connection ended first.
   */
  readonly kind: "refused" | "unsent" | "unreadable" | "silent" | "lost"
  /** A clause, such as "it exited with code 1". */
  readonly why: string
  readonly status?: number
}> {}

const MAX_WHY_CHARS = 2000
const NOT_MCP = 'its answer is no MCP message, so check its "url"'
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "EHOSTUNREACH", "UND_ERR_CONNECT_TIMEOUT"]

/** A server gave no answer in this time. `setting` is the option that allows more. */
export const timedOut = (ms: number, setting: string): Fault =>
  new Fault({ kind: "silent", why: `it did not answer in ${ms / 1000} s, its "${setting}"` })

const httpFault = ({ status }: SdkHttpError): Fault =>
  new Fault({ status, kind: status < 500 ? "unsent" : "lost", why: answeredWith(status) })

/** Classifies what the SDK rejected with. `timeoutMs` is the limit that the request had. */
export const faultOf = (error: unknown, timeoutMs: number): Fault => {
  if (error instanceof SdkHttpError) return httpFault(error)
  if (error instanceof InsufficientScopeError) return new Fault({ kind: "unsent", why: answeredWith(403) })
  // The SDK's parser throws its list of issues, which runs to pages.
  if (Predicate.hasProperty(error, "issues")) return new Fault({ kind: "unreadable", why: NOT_MCP })

  // fetch says only "fetch failed", and keeps the reason in the cause.
  const cause = error instanceof TypeError && error.cause instanceof Error ? error.cause : error
  const code = Predicate.hasProperty(cause, "code") ? cause.code : undefined
  const why = ((cause instanceof Error && cause.message) || String(code ?? cause)).slice(0, MAX_WHY_CHARS)

  if (error instanceof ProtocolError) return new Fault({ kind: code === STREAM_ENDED ? "lost" : "refused", why })
  if (error instanceof SdkError && code === SdkErrorCode.RequestTimeout) return timedOut(timeoutMs, "timeoutMs")
  if (error instanceof SdkError && code === SdkErrorCode.InvalidResult) return new Fault({ kind: "unreadable", why })
  return new Fault({ kind: NEVER_CONNECTED.includes(String(code)) ? "unsent" : "lost", why })
}

const UNKNOWN = "The outcome is unknown: the call may have taken effect. Check before you repeat it."

/** What the model is told of a call that failed. */
export const explain = (server: string, { kind, why }: Fault): string =>
  ({
    refused: `The MCP server "${server}" answered with an error: ${why}`,
    unsent: `The call did not run, as the MCP server "${server}" is unavailable: ${why}. Another call reconnects.`,
    unreadable: `The call ran, but the MCP server "${server}" gave a result that cannot be read: ${why}`,
    silent: `The call to the MCP server "${server}" was cancelled: ${why}. ${UNKNOWN}`,
    lost: `The MCP server "${server}" was lost during the call: ${why}. ${UNKNOWN}`,
  })[kind]
