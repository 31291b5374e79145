import type { Style } from "../view/style.ts"
import { columns } from "../view/text.ts"
import type { Flag } from "./parse.ts"

/** What the help says of a command. */
export interface Manual {
  readonly name: string
  /** What follows the name, such as "ID [--json]". */
  readonly usage: string
  /** One line, for the list of commands. */
  readonly summary: string
  /** Further lines, for the command's own help. */
  readonly details?: ReadonlyArray<string>
  readonly examples?: ReadonlyArray<string>
}

const section = (title: string, lines: ReadonlyArray<string>, style: Style): ReadonlyArray<string> =>
  lines.length === 0 ? [] : [[style.bold(title), ...lines.map((line) => `  ${line}`)].join("\n")]

const page = (paragraphs: ReadonlyArray<string>): string => `${paragraphs.filter(Boolean).join("\n\n")}\n`

/** How a command is called, on one line. */
export const synopsis = ({ name, usage }: Manual): string => `wakeline ${name} ${usage}`.trimEnd()

/** The help of one command. */
export const commandHelp = (manual: Manual, flags: ReadonlyArray<Flag>, style: Style): string => {
  const rows = flags.map(({ name, placeholder = "", description }) => [`${name} ${placeholder}`, description])
  return page([
    `${manual.summary}.`,
    ...section("Usage", [synopsis(manual)], style),
    (manual.details ?? []).join("\n"),
    ...section("Flags", columns(rows), style),
    ...section("Examples", manual.examples ?? [], style),
  ])
}

const EXAMPLES = [
  ["wakeline demo", "see it work, with no key"],
  ["wakeline", "chat with an agent in this directory"],
  ['wakeline run --session fix "Repair the build"', "give an agent a task"],
  ['wakeline send fix --steer "Skip the docs"', "talk to it from another terminal"],
  ["wakeline run --session fix", "go on after a kill"],
  ["wakeline log fix", "read what happened"],
]

const ENVIRONMENT = [
  ["ANTHROPIC_API_KEY", "The model's key. Also read from the workspace's .env"],
  ["ANTHROPIC_AUTH_TOKEN", "A gateway's token, in place of the key"],
  ["ANTHROPIC_BASE_URL", "Another endpoint. Also read from .env, for a key in that file"],
  ["OPENAI_API_KEY", "The key for --provider openai"],
  ["OPENAI_BASE_URL", "An OpenAI-compatible server"],
  ["MODEL_ID", "The model. Also read from .env"],
  ["HTTPS_PROXY", "A proxy. HTTP_PROXY and NO_PROXY are obeyed too"],
  ["WAKELINE_DB", "The database, in place of the one in your data directory"],
  ["WAKELINE_TOKEN", "The token of `serve`, in place of a random one"],
]

/** The help of the whole program. */
export const overview = (commands: ReadonlyArray<Manual>, style: Style): string =>
  page([
    `${style.bold("wakeline")} runs agents that you can talk to at any moment, kill at any moment, and replay.`,
    ...section("Usage", ["wakeline [COMMAND] [flags]", "wakeline COMMAND --help", "wakeline --version"], style),
    ...section("Commands", columns(commands.map(({ name, summary }) => [name, summary])), style),
    ...section("Examples", columns(EXAMPLES.map(([line = "", why]) => [line, style.dim(`# ${why}`)])), style),
    ...section("Environment", columns(ENVIRONMENT), style),
    ...section("Exit codes", ["0 done, 1 failed, 2 usage or configuration, 3 limit reached, 130 interrupted"], style),
  ])
