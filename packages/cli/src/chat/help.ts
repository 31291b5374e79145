// The chat's commands and keys, in words.
import { columns } from "../view/text.ts"

const COMMANDS = [
  { name: "help", takes: "", summary: "Show the keys and commands" },
  { name: "model", takes: "[ID]", summary: "Show the model, or go on with ID or PROVIDER:ID" },
  { name: "new", takes: "", summary: "Start a new session" },
  { name: "resume", takes: "[ID]", summary: "Go on with another session of this workspace" },
  { name: "fork", takes: "[NEW]", summary: "Go on in a copy of this session" },
  { name: "undo", takes: "", summary: "Take back your last turn and its file edits" },
  { name: "compact", takes: "", summary: "Replace the history that the model sees by a summary" },
  { name: "quit", takes: "", summary: "Leave. A running turn goes on when you resume" },
] as const

type Entry = (typeof COMMANDS)[number]

/** The name of a command, without its slash. */
export type CommandName = Entry["name"]

const KEYS = [
  ["Enter", "Send. While the agent works, steer its turn"],
  ["Tab", "Queue a followup, which gets a turn of its own"],
  ["Esc", "Cancel the turn. The queue is parked until you press Enter"],
  ["↑", "Edit or withdraw a queued message, or recall an earlier one"],
  ["↓, Shift+Tab", "Go to an approval or a question"],
  ["Ctrl+J, \\ Enter", "New line"],
  ["Ctrl+C", "Clear the editor, else cancel the turn, else leave"],
  ["Ctrl+D", "Leave"],
]

const rowOf = ({ name, takes, summary }: Entry): ReadonlyArray<string> => [`/${name} ${takes}`, summary]

/** The commands that begin with what has been typed. */
export const completions = (typed: string): ReadonlyArray<Entry> =>
  typed === "" ? [] : COMMANDS.filter(({ name }) => `/${name}`.startsWith(typed.toLowerCase()))

/** Commands as aligned lines. */
export const commandRows = (commands: ReadonlyArray<Entry>): ReadonlyArray<string> => columns(commands.map(rowOf))

/** What `/help` shows. */
export const HELP: string = columns([...KEYS, [], ...COMMANDS.map(rowOf)]).join("\n")
