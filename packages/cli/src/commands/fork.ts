import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { SessionInfo } from "wakeline/effect"
import { restoreFiles } from "wakeline/tools"
import { dbFlag, openStored } from "../config/database.ts"
import { findWorkspace, workspaceGuards } from "../config/workspace.ts"
import { type Failure, failed, usageError } from "../process/failure.ts"
import { evenIfUnread, note, print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { count, flag, operand, text, toggle } from "../syntax/flags.ts"
import { describeRestoredFile } from "../view/calls.ts"
import { counted, shellWord } from "../view/text.ts"

/** The user names the workspace, by flag or by standing in it, because an imported session could name any directory. */
const workspaceToRestore = Effect.fnUntraced(function* (
  session: SessionInfo,
  given: string | undefined,
): Effect.fn.Return<string, Failure, FileSystem> {
  if (session.parent !== null) {
    return yield* usageError(`"${session.id}" is a child. To restore files, fork its root, "${session.root}".`)
  }
  const [here, recorded] = yield* Effect.all([findWorkspace(given), findWorkspace(given, session)])
  if (here === recorded) return here
  return yield* usageError(
    `The session worked in ${recorded}. To restore files there, add --cwd ${shellWord(recorded)}`,
  )
})

/** `wakeline fork`. */
export const fork: Command = command(
  {
    name: "fork",
    usage: "ID [--at SEQ | --before-turn N] [--as NEW] [flags]",
    summary: "Start a new session from a point in another's past",
    details: [
      "It prints the new session's id. The source is left as it is, and running the fork repeats no call.",
      "--restore-files skips a file that you have changed too. It names that file and exits 1.",
    ],
    examples: ["wakeline fork fix --before-turn 2 --as retry", 'wakeline run --session retry "Try it another way"'],
  },
  {
    session: operand("ID", text),
    at: flag("at SEQ", count, "The last event to keep (default: all)"),
    beforeTurn: flag("before-turn N", count, "Keep what came before this turn"),
    as: flag("as NEW", text, "The new session's id (default: a random one)"),
    restore: toggle("restore-files", "Undo what the agent did to files after that point"),
    cwd: flag("cwd DIR", text, "The workspace to restore (default: this directory)"),
    db: dbFlag,
  },
  Effect.fnUntraced(function* ({ session, at, beforeTurn, as, restore, cwd, db }) {
    if (at !== undefined && beforeTurn !== undefined) return yield* usageError("Give --at or --before-turn, not both.")
    if (cwd !== undefined && !restore) return yield* usageError("--cwd is only for --restore-files.")

    const runtime = yield* openStored(db)
    const workspace = restore ? yield* workspaceToRestore(yield* runtime.session(session), cwd) : undefined
    const forked = yield* runtime.fork(session, { at, beforeTurn, as })
    yield* note(`Forked "${session}" after event ${forked.at}.`)
    yield* evenIfUnread(print(`${forked.id}\n`))
    if (workspace === undefined) return

    const notes: Array<string> = []
    const guards = yield* workspaceGuards(db, workspace)
    const files = yield* restoreFiles(runtime, session, {
      ...guards,
      after: forked.at,
      onNote: (text) => notes.push(text),
    })
    yield* note([files.map(describeRestoredFile).join("\n") || "No file needed restoring.", ...notes].join("\n"))
    const skipped = files.filter(({ outcome }) => outcome === "skipped").length
    if (skipped > 0) return yield* failed(`The fork was made, but ${counted(skipped, "file")} could not be restored.`)
  }),
)
