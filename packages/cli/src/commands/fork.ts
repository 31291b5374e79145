import * as Effect from "effect/Effect"
import { db, openStored } from "../config/database.ts"
import { usageError } from "../process/failure.ts"
import { note, print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { count, flag, operand, text } from "../syntax/flags.ts"

/** `wakeline fork`. */
export const fork: Command = command(
  {
    name: "fork",
    usage: "ID [--at SEQ | --before-turn N] [--as NEW] [flags]",
    summary: "Start a new session from a point in another's past",
    details: ["It prints the new session's id. The source is left as it is, and running the fork repeats no call."],
    examples: ["wakeline fork fix --before-turn 2 --as retry", 'wakeline run --session retry "Try it another way"'],
  },
  {
    session: operand("ID", text),
    at: flag("at SEQ", count, "The last event to keep (default: all)"),
    beforeTurn: flag("before-turn N", count, "Keep what came before this turn"),
    as: flag("as NEW", text, "The new session's id (default: a random one)"),
    db,
  },
  Effect.fnUntraced(function* ({ session, at, beforeTurn, as, db }) {
    if (at !== undefined && beforeTurn !== undefined) return yield* usageError("Give --at or --before-turn, not both.")

    const runtime = yield* openStored(db)
    const forked = yield* runtime.fork(session, { at, beforeTurn, as })
    yield* note(`Forked "${session}" after event ${forked.at}.`)
    yield* print(`${forked.id}\n`)
  }),
)
