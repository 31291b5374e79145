import * as Effect from "effect/Effect"
import { dbFlag, openStored } from "../config/database.ts"
import { usageError } from "../process/failure.ts"
import { print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { flag, moment, operand, repeatedFlag, text } from "../syntax/flags.ts"

const KINDS = ["followup", "steer", "inject"] as const

/** `wakeline send`. */
export const send: Command = command(
  {
    name: "send",
    usage: "ID --followup|--steer|--inject TEXT [flags]",
    summary: "Send a message to a session, running or not",
    details: [
      "It prints the outcome and the message's id once the message is stored.",
      "A session that no process is running keeps the message for its next run.",
    ],
    examples: [
      'wakeline send fix --steer "Leave the lockfile alone"',
      'wakeline send fix --inject "CI is red on main" --key ci',
      'wakeline send fix --followup "Now update the docs" --id docs-1',
      'wakeline send fix --followup "Check the deploy" --at 2h',
    ],
  },
  {
    session: operand("ID", text),
    // They repeat only so that a second message is refused, and does not silently replace the first.
    followup: repeatedFlag("followup TEXT", text, "Gets a turn of its own, after the running one"),
    steer: repeatedFlag("steer TEXT", text, "Joins the running turn at its next step, or starts a turn"),
    inject: repeatedFlag("inject TEXT", text, "Rides along with the next step, and never causes one"),
    at: flag("at TIME", moment, "Holds it back: a span such as 2h, or a date, which is local unless it has an offset"),
    id: flag("id KEY", text, "Makes the send idempotent: a repeat with this id is a duplicate"),
    key: flag("key KEY", text, "Replaces a waiting inject that has this key"),
    db: dbFlag,
  },
  Effect.fnUntraced(function* (given) {
    const [message, another] = KINDS.flatMap((kind) => given[kind].map((content) => ({ kind, content })))
    if (!message || another) {
      return yield* usageError("Give one message: --followup, --steer or --inject, with its text.")
    }
    if (given.key !== undefined && message.kind !== "inject") return yield* usageError("--key is only for --inject.")

    const { id, key, at } = given
    const runtime = yield* openStored(given.db)
    const receipt = yield* runtime.send(given.session, message.kind, message.content, { id, key, at })
    yield* print(`${receipt.outcome} ${receipt.id}\n`)
  }),
)
