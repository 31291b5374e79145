import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { dbFlag, openStored } from "../config/database.ts"
import { print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { operand, text } from "../syntax/flags.ts"

/** `wakeline export`. */
export const exportSession: Command = command(
  {
    name: "export",
    usage: "ID [flags]",
    summary: "Print a session and its children as JSON Lines",
    details: ["An export holds all that the agent read and ran. Look through it before you share it."],
    examples: ["wakeline export fix > fix.jsonl"],
  },
  { session: operand("ID", text), db: dbFlag },
  Effect.fnUntraced(function* ({ session, db }) {
    const runtime = yield* openStored(db)
    yield* Stream.runForEach(runtime.export(session), print)
  }),
)
