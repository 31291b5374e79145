import * as Effect from "effect/Effect"
import { dbFlag, openStored } from "../config/database.ts"
import { print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { flag, json, operand, text } from "../syntax/flags.ts"

/** `wakeline signal`. */
export const signal: Command = command(
  {
    name: "signal",
    usage: "ID NAME [flags]",
    summary: "Send a signal to a tool that waits for it",
    details: [
      "It prints the outcome and the signal's id once the signal is stored.",
      "A signal that comes early is kept until a wait takes it. It starts no turn.",
    ],
    examples: [`wakeline signal customer-17 shipped:42 --value '{"parcel":"P-9"}' --id webhook-3`],
  },
  {
    session: operand("ID", text),
    name: operand("NAME", text),
    value: flag("value JSON", json, "What the wait gets (default: null)"),
    id: flag("id KEY", text, "Makes the signal idempotent: a repeat with this id is a duplicate"),
    db: dbFlag,
  },
  Effect.fnUntraced(function* ({ session, name, value, id, db }) {
    const runtime = yield* openStored(db)
    const receipt = yield* runtime.signal(session, name, value, { id })
    yield* print(`${receipt.outcome} ${receipt.id}\n`)
  }),
)
