// The chat's commands and keys, in words.
import { columns, oneLine } from "../view/text.ts"
import { commandName } from "./attachments.ts"

const COMMANDS = [
  { name: "help", takes: "", summary: "Show the keys and commands" },
  { name: "model", takes: "[ID]", summary: "Show the model, or go on with ID or PROVIDER:ID" },
  { name: "new", takes: "", summary: "Start a new session" },
  { name: "resume", takes: "[ID]", summary: "Go on with another session of this workspace" },
  { name: "fork", takes: "[NEW]", summary: "Go on in a copy of this session" },
  { name: "undo", takes: "", summary: "Take back your last turn and its file edits" },
  { name: "compact", takes: "", summary: "Replace the history that the model sees by a summary" },
  { name: "clear", takes: "", summary: "The same as /new" },
  { name: "diff", takes: "", summary: "Show what the agent's file edits have changed" },
  { name: "permissions", takes: "[MODE]", summary: "Show the mode, or go on with read-only, workspace or full" },
  { name: "quit", takes: "", summary: "Leave. A running turn goes on when you resume" },
  { name: "exit", takes: "", summary: "The same as /quit" },
] as const

/** A command as it is listed. */
export interface Entry {
  readonly name: string
  readonly takes: string
  readonly summary: string
}

/** The name of a command, without its slash. */
export type CommandName = (typeof COMMANDS)[number]["name"]

const KEYS = [
  ["Enter", "Send. While the agent works, steer its turn"],
  ["Tab", "Queue a followup, which gets a turn of its own"],
  ["Esc", "Cancel the turn. The queue is parked until you press Enter"],
  ["↑", "Edit or withdraw a queued message, or recall an earlier one"],
  ["↓, Shift+Tab", "Go to an approval or a question"],
  ["Ctrl+J, \\ Enter", "New line"],
  ["Ctrl+C", "Clear the editor, else cancel the turn, else leave"],
  ["Ctrl+D", "Leave"],
  ["@PATH", "Attach a file. Tab completes the path, and an image needs no @"],
  ["!COMMAND", "Run a command yourself. The agent sees its output"],
  ["/SKILL [TEXT]", "Have the agent follow a skill"],
]

const rowOf = ({ name, takes, summary }: Entry): ReadonlyArray<string> => [`/${name} ${takes}`, summary]

/** The commands that begin with what has been typed. */
export const completions = (typed: string): ReadonlyArray<(typeof COMMANDS)[number]> => beginningWith(typed, COMMANDS)

/** The entries that begin with what has been typed. */
export const beginningWith = <A extends Entry>(typed: string, entries: ReadonlyArray<A>): ReadonlyArray<A> =>
  typed === "" ? [] : entries.filter(({ name }) => `/${name}`.startsWith(typed.toLowerCase()))

/** Skills as commands. One that is named like a command of the chat's own is left out. */
export const skillEntries = (skills: ReadonlyArray<{ name: string; description: string }>): ReadonlyArray<Entry> =>
  skills
    .map(({ name, description }) => ({
      name: oneLine(commandName(name), 128),
      takes: "",
      summary: oneLine(description, 70),
    }))
    .filter((skill) => !COMMANDS.some(({ name }) => name === skill.name))

/** Commands as aligned lines. */
export const commandRows = (commands: ReadonlyArray<Entry>): ReadonlyArray<string> => columns(commands.map(rowOf))

/** What `/help` shows. */
export const HELP: string = columns([...KEYS, [], ...COMMANDS.map(rowOf)]).join("\n")
