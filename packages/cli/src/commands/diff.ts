import * as Effect from "effect/Effect"
import { historyFlags, openHistory } from "../config/checkpoints.ts"
import { openStored } from "../config/database.ts"
import { usageError } from "../process/failure.ts"
import { note, print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { count, flag, operand, text } from "../syntax/flags.ts"
import { plain } from "../view/text.ts"

/** `wakeline diff`. */
export const diff: Command = command(
  {
    name: "diff",
    usage: "ID [--turn N] [flags]",
    summary: "Print what the agent changed, as a patch",
    details: ["It has what commands and subagents did, and not what you did between calls. git apply takes it."],
    examples: ["wakeline diff fix --turn 2 | git apply --reverse"],
  },
  {
    session: operand("ID", text),
    turn: flag("turn N", count, "Only this turn (default: all)"),
    ...historyFlags,
  },
  Effect.fnUntraced(function* ({ session, turn, ...flags }) {
    const runtime = yield* openStored(flags.db)
    const history = yield* openHistory(runtime, session, flags)
    const turns = (yield* runtime.inspect(session)).status.turn
    if (turn !== undefined && turn > turns)
      return yield* usageError(`"${session}" has turns 1 to ${turns}, and no ${turn}.`)

    const { patch, leftOut } = yield* history.diff(turn)
    yield* print(process.stdout.isTTY ? plain(Buffer.from(patch).toString()) : patch)
    if (leftOut.length > 0)
      yield* note(`Left out, as checkpoints lack them or a call was cut off: ${leftOut.join(", ")}`)
    else if (patch.length === 0) yield* note("The agent changed no file.")
  }),
)
