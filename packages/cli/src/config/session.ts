// Which session a command means.
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type { Runtime, SessionInfo, WakelineError } from "wakeline/effect"
import { type Failure, usageError } from "../process/failure.ts"
import { flag, text, toggle } from "../syntax/flags.ts"
import { openStored } from "./database.ts"
import { findWorkspace, storedCwd } from "./workspace.ts"

/** The flags that choose a session. */
export const sessionFlags = {
  session: flag("session ID", text, "Open or create this session (default: a new one)"),
  continue: toggle("continue", "Go on with the workspace's most recent session", "-c"),
}

interface Choice {
  readonly session: string | undefined
  readonly continue: boolean
  readonly cwd: string | undefined
  readonly db: string | undefined
}

interface Chosen {
  /** A new session that was given no name has none yet. */
  readonly id: string | undefined
  /** Its listing, if it exists. */
  readonly stored: SessionInfo | undefined
  readonly cwd: string
}

/** The root sessions of a workspace, the most recently active first. */
export const sessionsIn = (runtime: Runtime, cwd: string): Effect.Effect<ReadonlyArray<SessionInfo>, WakelineError> =>
  Effect.map(runtime.sessions(), (all) => all.filter((info) => info.parent === null && storedCwd(info) === cwd))

const latestSession = Effect.fnUntraced(function* (
  db: string | undefined,
  cwd: string,
): Effect.fn.Return<SessionInfo, Failure | WakelineError, FileSystem | Scope> {
  const runtime = yield* openStored(db)
  const sessions = yield* sessionsIn(runtime, cwd)
  // A start that failed leaves a session with no prompt, which is not the one that the user remembers.
  const latest = sessions.find(({ title }) => title !== "") ?? sessions[0]
  return latest ?? (yield* usageError(`No session has worked in ${cwd}. Leave out --continue to start one.`))
}, Effect.scoped)

const namedSession = Effect.fnUntraced(function* (
  db: string | undefined,
  id: string,
): Effect.fn.Return<SessionInfo | undefined, WakelineError, FileSystem | Scope> {
  const runtime = yield* openStored(db)
  return yield* Effect.catchTag(runtime.session(id), "UnknownSession", () => Effect.succeed(undefined))
}, Effect.scoped)

/** The session that the flags choose, and its workspace. */
export const chooseSession = Effect.fnUntraced(function* (
  choice: Choice,
): Effect.fn.Return<Chosen, Failure | WakelineError, FileSystem> {
  if (!choice.continue) {
    const stored = choice.session === undefined ? undefined : yield* namedSession(choice.db, choice.session)
    return { id: choice.session, stored, cwd: yield* findWorkspace(choice.cwd, stored) }
  }
  if (choice.session !== undefined) return yield* usageError("Give --session or --continue, not both.")

  const cwd = yield* findWorkspace(choice.cwd)
  const stored = yield* latestSession(choice.db, cwd)
  return { id: stored.id, stored, cwd }
})
