import * as Effect from "effect/Effect"
import { dbFlag, openStored } from "../config/database.ts"
import { note, print, printJson } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { flag, text, toggle } from "../syntax/flags.ts"
import { sessionTable } from "../view/sessions.ts"
import { styleFor } from "../view/style.ts"

/** `wakeline sessions`. */
export const sessions: Command = command(
  {
    name: "sessions",
    usage: "[flags]",
    summary: "List the sessions, the most recently active first",
    examples: ['wakeline sessions --search "lockfile"', "wakeline sessions --due --json"],
  },
  {
    search: flag("search TEXT", text, "Only sessions with this literal text in a message, a reply or a result"),
    due: toggle("due", "Only sessions with work waiting"),
    json: toggle("json", "Print one JSON object a line"),
    db: dbFlag,
  },
  Effect.fnUntraced(function* ({ search, due, json, db }) {
    const runtime = yield* openStored(db)
    const found = yield* runtime.sessions({ search, due: due || undefined })

    if (json) return yield* Effect.forEach(found, printJson, { discard: true })
    if (found.length > 0) return yield* print(sessionTable(found, Date.now(), styleFor(process.stdout)))
    yield* note(search !== undefined || due ? "No session matches." : 'No sessions yet. "wakeline run" starts one.')
  }),
)
