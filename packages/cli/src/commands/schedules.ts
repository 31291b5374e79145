import * as Effect from "effect/Effect"
import { dbFlag, openStored } from "../config/database.ts"
import { failed, usageError } from "../process/failure.ts"
import { note, print, printJson } from "../process/output.ts"
import { type Command, command, type HandlerReturn } from "../syntax/command.ts"
import { flag, operand, text, toggle } from "../syntax/flags.ts"
import type { Parsed } from "../syntax/parse.ts"
import { describeWaiting } from "../view/time.ts"

const parameters = {
  session: operand("ID", text),
  set: flag("set KEY", text, "Add a schedule, or replace the one with this key"),
  cron: flag("cron EXPRESSION", text, "When it occurs: five fields, or six with seconds first"),
  timeZone: flag("time-zone NAME", text, "The time zone of --cron, such as Europe/Berlin (default: UTC)"),
  followup: flag("followup TEXT", text, "What each occurrence sends"),
  remove: flag("remove KEY", text, "Remove the schedule with this key"),
  json: toggle("json", "Print the schedules alone, one JSON object a line"),
  db: dbFlag,
}

const handler = Effect.fnUntraced(function* (flags: Parsed<typeof parameters>): HandlerReturn {
  const { session, set, cron, timeZone, followup, remove } = flags
  if (set && remove) return yield* usageError("Give --set or --remove, not both.")
  if (set ? !(cron && followup) : cron || followup || timeZone) {
    return yield* usageError("To add a schedule, give all of --set KEY, --cron EXPRESSION and --followup TEXT.")
  }

  const runtime = yield* openStored(flags.db)
  if (set && cron && followup) yield* runtime.schedule(session, { key: set, cron, timeZone, content: followup })
  if (remove && !(yield* runtime.unschedule(session, remove))) {
    return yield* failed(`Session "${session}" has no schedule "${remove}". Leave out --remove to list them.`)
  }

  const inspection = yield* runtime.inspect(session)
  if (flags.json) return yield* Effect.forEach(inspection.schedules, printJson, { discard: true })
  const lines = describeWaiting(inspection)
  yield* lines.length > 0 ? print(`${lines.join("\n")}\n`) : note("Nothing waits for a time or a signal.")
})

/** `wakeline schedules`. */
export const schedules: Command = command(
  {
    name: "schedules",
    usage: "ID [flags]",
    summary: "List a session's timers, schedules and waits, or change a schedule",
    details: ['It runs no agent. "wakeline serve" in the workspace wakes the session on time.'],
    examples: [
      "wakeline schedules report",
      'wakeline schedules report --set weekly --cron "0 9 * * MON" --time-zone Europe/Berlin --followup "Write it"',
      "wakeline schedules report --remove weekly",
    ],
  },
  parameters,
  handler,
)
