// What mail can carry: a message for the inbox, or a command for whoever holds the session.
import type { Block } from "./content.ts"
import type { Draft } from "./events.ts"
import type { Message, Schedule, Signal } from "./records.ts"
import type { Mail } from "./store.ts"

/** An input other than a message. It goes to the root's mail, and `session` says whom in the tree it is for. */
export type Command = { readonly session: string } & (
  | { readonly command: "answer"; readonly event: Draft<"ask.answered"> }
  | { readonly command: "withdraw"; readonly message: string }
  | { readonly command: "edit"; readonly message: string; readonly content: ReadonlyArray<Block> }
  | { readonly command: "signal"; readonly signal: Signal }
  | { readonly command: "schedule"; readonly schedule: Schedule }
  | { readonly command: "unschedule"; readonly key: string }
  | { readonly command: "cancel" | "wake" | "close" }
)

/** What a piece of mail holds. */
export type Input = Message | Command

export const inputOf = ({ body }: Mail): Input => JSON.parse(body)

export const isCommand = (input: Input): input is Command => "command" in input

/** The messages among some mail. */
export const messagesIn = (mail: ReadonlyArray<Mail>): ReadonlyArray<Message> =>
  mail.map(inputOf).filter((input): input is Message => !isCommand(input))

/** The signals among some mail. */
export const signalsIn = (mail: ReadonlyArray<Mail>): ReadonlyArray<Signal> =>
  mail.map(inputOf).flatMap((input) => (isCommand(input) && input.command === "signal" ? [input.signal] : []))

/** A command as mail. An answer or a signal lets work go on, so it makes its session due. */
export const commandMail = (root: string, id: string, command: Command): Mail => ({
  session: root,
  id,
  wakes: command.command === "answer" || command.command === "signal",
  body: JSON.stringify(command),
})

/** No message's id can have a tab, so the two kinds of id never clash. */
export const signalMail = (root: string, signal: Signal): Mail =>
  commandMail(root, `signal\t${signal.id}`, { command: "signal", session: root, signal })

/** Logged in the commit that has a command's effect. It tells the sender the outcome, and prevents a second effect. */
export const handled = (id: string, applied: boolean): Draft => ({ type: "command.handled", id, applied })
