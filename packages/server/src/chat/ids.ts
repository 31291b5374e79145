// A client chooses the ids of its chats and messages, so neither is used as it comes.
import { createHash } from "node:crypto"
import * as Schema from "effect/Schema"

const MAX_LENGTH = 256
const PREFIX = "chat:"
/** It differs from `PREFIX`, since hosts and extensions begin the ids of their own sends with a session's id. */
const SEND_PREFIX = "chat-message:"

/** A chat's or a message's id, as a client may choose it. */
export const ClientId: Schema.Schema<string> = Schema.String.pipe(
  Schema.filter((id) => id.length <= MAX_LENGTH && /^[^\p{Cc}\p{Cs}]+$/u.test(id), {
    message: () => `An id has 1 to ${MAX_LENGTH} characters, and no control characters`,
  }),
)

/** The digest comes last, so that no choice of `id` gives the id of another session, or of a chat's child. */
export const sessionIdOf = (definition: string, user: string, id: string): string => {
  const digest = createHash("sha256").update(JSON.stringify([definition, user, id]))
  return `${PREFIX}${id}:${digest.digest("hex").slice(0, 32)}`
}

/** The id of the chat that a session holds, if it is one of this user's. */
export const chatIdOf = (definition: string, user: string, session: string): string | undefined => {
  const id = session.slice(PREFIX.length, session.lastIndexOf(":"))
  return sessionIdOf(definition, user, id) === session ? id : undefined
}

/** The id with which a client's message is sent. */
export const sendIdOf = (message: string): string => SEND_PREFIX + message

/** The client's id for a message, if the message came from a client. */
export const clientIdOf = (send: string): string | undefined =>
  send.startsWith(SEND_PREFIX) ? send.slice(SEND_PREFIX.length) : undefined
