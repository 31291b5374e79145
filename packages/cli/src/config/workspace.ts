// Which session a command means, and in which directory it works.
import * as path from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Scope } from "effect/Scope"
import type { Runtime, SessionInfo, WakelineError } from "wakeline/effect"
import { decodeText } from "wakeline/port"
import { type Failure, toFailure, usageError } from "../process/failure.ts"
import { note } from "../process/output.ts"
import { flag, text, toggle } from "../syntax/flags.ts"
import { openStored, thisMachine } from "./database.ts"
import { absolutePath } from "./settings.ts"

const MAX_DOTENV_BYTES = 1024 * 1024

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

/** The workspace that a session names. */
export const storedCwd = (info: SessionInfo | undefined): string | undefined =>
  Predicate.hasProperty(info?.params, "cwd") && Predicate.isString(info.params.cwd) ? info.params.cwd : undefined

const isDirectory = (directory: string): Effect.Effect<boolean, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.stat(directory)).pipe(
    Effect.match({ onSuccess: ({ type }) => type === "Directory", onFailure: () => false }),
  )

/** The real path of a workspace: the one given, else the session's if it still exists, else the current directory. */
export const findWorkspace = Effect.fnUntraced(function* (
  given: string | undefined,
  session?: SessionInfo,
): Effect.fn.Return<string, Failure, FileSystem> {
  const fs = yield* FileSystem
  const stored = given === undefined ? storedCwd(session) : undefined
  if (stored !== undefined && (yield* isDirectory(stored))) return stored

  const directory = absolutePath(given ?? ".", thisMachine())
  if (!(yield* isDirectory(directory))) return yield* usageError(`--cwd must name a directory. ${directory} is none.`)

  if (stored !== undefined) yield* note(`The session's workspace, ${stored}, is gone. ${directory} takes its place.`)
  return yield* Effect.mapError(fs.realPath(directory), toFailure)
})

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

/** The text of a workspace's `.env`. A directory of that name is often a Python environment, and a FIFO would hang. */
export const readDotenv = Effect.fnUntraced(function* (
  cwd: string,
  tell = note,
): Effect.fn.Return<string, never, FileSystem> {
  const fs = yield* FileSystem
  const file = path.join(cwd, ".env")
  const skip = (why: string): Effect.Effect<string> => Effect.as(tell(`${file} is ignored: ${why}.`), "")

  const info = yield* Effect.orElseSucceed(fs.stat(file), () => undefined)
  if (info?.type !== "File") return ""
  if (info.size > MAX_DOTENV_BYTES) return yield* skip("it is over 1 MB")
  return yield* Effect.orElse(Effect.map(fs.readFile(file), decodeText), () => skip("it cannot be read"))
})
