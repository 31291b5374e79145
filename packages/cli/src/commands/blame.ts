import * as path from "node:path"
import * as Effect from "effect/Effect"
import { historyFlags, openHistory } from "../config/checkpoints.ts"
import { openStored } from "../config/database.ts"
import { print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { operand, text } from "../syntax/flags.ts"
import { plain } from "../view/text.ts"

/** `wakeline blame`. */
export const blame: Command = command(
  {
    name: "blame",
    usage: "ID FILE [flags]",
    summary: "Show which turn and call wrote each line of a file",
    details: ["FILE is from this directory if that is in the workspace, and else from the workspace's root."],
    examples: ["wakeline blame fix src/cart.js"],
  },
  {
    session: operand("ID", text),
    file: operand("FILE", text),
    ...historyFlags,
  },
  Effect.fnUntraced(function* ({ session, file, ...flags }) {
    const history = yield* openHistory(yield* openStored(flags.db), session, flags)
    const isInside = path.relative(history.cwd, process.cwd()).split(path.sep)[0] !== ".."
    const lines = yield* history.blame(isInside ? path.resolve(file) : file)

    const labels = lines.map(({ author }) => (author ? `turn ${author.turn} ${author.tool} ${author.call}` : ""))
    const width = labels.reduce((most, { length }) => Math.max(most, length), 0)
    const number = (at: number): string => String(at + 1).padStart(String(lines.length).length)
    yield* print(plain(lines.map(({ text }, at) => `${labels[at]?.padEnd(width)} ${number(at)} │ ${text}\n`).join("")))
  }),
)
