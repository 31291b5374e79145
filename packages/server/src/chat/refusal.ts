// What a browser is told when something goes wrong. Only words that were written for it reach it.
import * as Cause from "effect/Cause"
import * as Data from "effect/Data"
import { InboxFull, StoreError } from "wakeline/effect"

const STATUS = {
  InvalidInput: 400,
  Unauthorized: 401,
  Forbidden: 403,
  NotFound: 404,
  Conflict: 409,
  TooLarge: 413,
  UnsupportedMediaType: 415,
  InboxFull: 429,
  InternalError: 500,
  Unavailable: 503,
} as const

/** A request that is not carried out, with a message that is safe to show. */
export class Refusal extends Data.Error<{ readonly kind: keyof typeof STATUS; readonly message: string }> {
  toResponse(): Response {
    return Response.json({ _tag: this.kind, message: this.message }, { status: STATUS[this.kind] })
  }
}

/** Refuses a request for its form. */
export const invalid = (message: string): Refusal => new Refusal({ kind: "InvalidInput", message })

/** Any other failure may quote the host's code, a key or a provider, so only the host is told of it. */
export const asRefusal = (cause: Cause.Cause<unknown>): Refusal => {
  const error = Cause.squash(cause)
  if (error instanceof Refusal) return error
  if (error instanceof InboxFull) {
    return new Refusal({ kind: "InboxFull", message: "Too many messages are waiting. Wait for the reply." })
  }

  process.emitWarning(`A chat request failed: ${Cause.pretty(cause)}`, "Wakeline")
  return error instanceof StoreError && error.reason === "unavailable"
    ? new Refusal({ kind: "Unavailable", message: "The chat is unavailable. Try again in a moment." })
    : new Refusal({ kind: "InternalError", message: "The server failed. Its stderr says why." })
}
