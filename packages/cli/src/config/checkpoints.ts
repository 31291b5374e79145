// The checkpoints of stored sessions.
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Runtime, WakelineError } from "wakeline/effect"
import { type FileHistory, fileHistory, pruneCheckpoints } from "wakeline/tools"
import type { Failure } from "../process/failure.ts"
import { note } from "../process/output.ts"
import { flag, text } from "../syntax/flags.ts"
import type { Parsed } from "../syntax/parse.ts"
import { dbFlag } from "./database.ts"
import { findWorkspace, workspaceGuards } from "./workspace.ts"

/** The flags of each command that reads a session's checkpoints. */
export const historyFlags = {
  cwd: flag("cwd DIR", text, "The workspace (default: the session's)"),
  db: dbFlag,
}

/** A session's workspace and its history. */
export const openHistory = Effect.fnUntraced(function* (
  runtime: Runtime,
  session: string,
  flags: Parsed<typeof historyFlags>,
): Effect.fn.Return<FileHistory & { readonly cwd: string }, Failure | WakelineError, FileSystem> {
  const cwd = yield* findWorkspace(flags.cwd, yield* runtime.session(session))
  const history = yield* fileHistory(runtime, session, yield* workspaceGuards(flags.db, cwd))
  if (history.hasGaps) yield* note("Some calls have no checkpoints, so their changes are missing here.")
  return { cwd, ...history }
})

/** Frees the checkpoints of deleted sessions. The sessions are gone either way, so a failure is only a note. */
export const freeCheckpoints = (runtime: Runtime): Effect.Effect<void> =>
  Effect.catchAll(pruneCheckpoints(runtime), ({ message }) => note(`Checkpoints were kept. ${message}`))
