// What mail can carry: a message for the inbox, or a command for whoever holds the session.
import type { Draft } from "./events.ts"
import type { Message } from "./records.ts"
import type { Mail } from "./store.ts"

/** An input other than a message. It goes to the root's mail, and `session` says whom in the tree it is for. */
export type Command = { readonly session: string } & (
  | { readonly command: "answer"; readonly event: Draft<"ask.answered"> }
  | { readonly command: "withdraw"; readonly message: string }
  | { readonly command: "cancel" | "close" }
)

export type Input = Message | Command

export const inputOf = ({ body }: Mail): Input => JSON.parse(body)

export const isCommand = (input: Input): input is Command => "command" in input

/** The messages among some mail. */
export const messagesIn = (mail: ReadonlyArray<Mail>): ReadonlyArray<Message> =>
  mail.map(inputOf).filter((input): input is Message => !isCommand(input))

/** Logged in the commit that has a command's effect. It tells the sender the outcome, and prevents a second effect. */
export const handled = (id: string, applied: boolean): Draft => ({ type: "command.handled", id, applied })
