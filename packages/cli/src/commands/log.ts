import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { SessionEvent } from "wakeline/effect"
import { dbFlag, openStored } from "../config/database.ts"
import { print, printJson } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { operand, text, toggle } from "../syntax/flags.ts"
import { styleFor, widthOf } from "../view/style.ts"
import { Transcript } from "../view/transcript.ts"

/** `wakeline log`. */
export const log: Command = command(
  {
    name: "log",
    usage: "ID [flags]",
    summary: "Print a session's transcript",
    details: ['The number before each entry is its event\'s seq, which "wakeline fork --at" takes.'],
    examples: ["wakeline log fix --follow", "wakeline log fix --json | jq 'select(.type == \"turn.ended\")'"],
  },
  {
    session: operand("ID", text),
    follow: toggle("follow", "Keep printing events as they happen"),
    full: toggle("full", "Leave long messages, results and diffs uncut"),
    json: toggle("json", "Print every event, one JSON object a line"),
    db: dbFlag,
  },
  Effect.fnUntraced(function* ({ session, follow, full, json, db }) {
    const runtime = yield* openStored(db)
    yield* runtime.session(session)

    const transcript = new Transcript(styleFor(process.stdout), { width: widthOf(process.stdout), full })
    const show = json ? printJson : (event: SessionEvent) => print(transcript.show(event))
    yield* Stream.runForEach(runtime.events(session, { follow }), show)
  }),
)
