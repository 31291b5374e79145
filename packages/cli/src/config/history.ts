// The checkpoints of the session that a command names.
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Runtime, WakelineError } from "wakeline/effect"
import { type FileHistory, fileHistory } from "wakeline/tools"
import type { Failure } from "../process/failure.ts"
import { note } from "../process/output.ts"
import { workspaceGuards } from "./agent.ts"
import { findWorkspace } from "./workspace.ts"

type Failing = Failure | WakelineError

/** A session's workspace and its history. */
export const openHistory = Effect.fnUntraced(function* (
  runtime: Runtime,
  session: string,
  flags: { readonly cwd: string | undefined; readonly db: string | undefined },
): Effect.fn.Return<FileHistory & { readonly cwd: string }, Failing, FileSystem> {
  const cwd = yield* findWorkspace(flags.cwd, yield* runtime.session(session))
  const history = yield* fileHistory(runtime, session, yield* workspaceGuards(flags.db, cwd))
  if (history.hasGaps) yield* note("Some calls have no checkpoints, so their changes are missing here.")
  return { cwd, ...history }
})
