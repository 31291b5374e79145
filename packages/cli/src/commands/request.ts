import * as Effect from "effect/Effect"
import { dbFlag, openStored } from "../config/database.ts"
import { print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { count, operand, text } from "../syntax/flags.ts"

/** `wakeline request`. */
export const request: Command = command(
  {
    name: "request",
    usage: "ID N [flags]",
    summary: "Print the exact HTTP body of a session's Nth model request",
    details: ["Requests count from 1, as the log shows them. Retries count once."],
    examples: ["wakeline request fix 3 | jq .messages"],
  },
  { session: operand("ID", text), n: operand("N", count), db: dbFlag },
  Effect.fnUntraced(function* ({ session, n, db }) {
    const runtime = yield* openStored(db)
    yield* print(`${yield* runtime.request(session, n)}\n`)
  }),
)
