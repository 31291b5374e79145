import * as Effect from "effect/Effect"
import { freeCheckpoints } from "../config/checkpoints.ts"
import { dbFlag, openStored } from "../config/database.ts"
import { usageError } from "../process/failure.ts"
import { evenIfUnread, note, print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { age, flag } from "../syntax/flags.ts"
import { counted } from "../view/text.ts"

/** `wakeline prune`. */
export const prune: Command = command(
  {
    name: "prune",
    usage: "--older-than AGE [flags]",
    summary: "Delete the sessions that have long been quiet",
    details: ["It prints their ids. Sessions that are running, have work waiting or wait for an ask are kept."],
    examples: ["wakeline prune --older-than 30d"],
  },
  { olderThanMs: flag("older-than AGE", age, "How long: a number and s, m, h, d or w"), db: dbFlag },
  Effect.fnUntraced(function* ({ olderThanMs, db }) {
    if (olderThanMs === undefined) return yield* usageError("Say how old: wakeline prune --older-than 30d")

    const runtime = yield* openStored(db)
    const deleted = yield* runtime.prune({ olderThanMs })
    yield* evenIfUnread(print(deleted.map((id) => `${id}\n`).join("")))
    yield* note(`Deleted ${counted(deleted.length, "session")}.`)
    yield* freeCheckpoints(runtime)
  }),
)
