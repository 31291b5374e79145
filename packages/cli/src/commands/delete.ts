import * as Effect from "effect/Effect"
import { freeCheckpoints } from "../config/checkpoints.ts"
import { dbFlag, openStored } from "../config/database.ts"
import { note } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { operand, text } from "../syntax/flags.ts"

/** `wakeline delete`. */
export const deleteSession: Command = command(
  {
    name: "delete",
    usage: "ID [flags]",
    summary: "Delete a session and its children",
    details: ["Its forks stay whole. A session that a process is running is refused."],
  },
  { session: operand("ID", text), db: dbFlag },
  Effect.fnUntraced(function* ({ session, db }) {
    const runtime = yield* openStored(db)
    yield* runtime.delete(session)
    yield* note(`Deleted "${session}".`)
    yield* freeCheckpoints(runtime)
  }),
)
