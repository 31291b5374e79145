// The directory in which a session works, and what is read from it.
import * as path from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { SessionInfo } from "wakeline/effect"
import { decodeText } from "wakeline/port"
import type { CodingToolsOptions } from "wakeline/tools"
import { type Failure, toFailure, usageError } from "../process/failure.ts"
import { note } from "../process/output.ts"
import { databaseGuards } from "./database.ts"
import { signInDirectory } from "./mcp.ts"
import { absolutePath } from "./paths.ts"
import { keysIn } from "./settings.ts"
import { trustDirectory } from "./trust.ts"

const MAX_DOTENV_BYTES = 1024 * 1024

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

  const directory = absolutePath(given ?? ".")
  if (!(yield* isDirectory(directory))) return yield* usageError(`--cwd must name a directory. ${directory} is none.`)

  if (stored !== undefined) yield* note(`The session's workspace, ${stored}, is gone. ${directory} takes its place.`)
  return yield* Effect.mapError(fs.realPath(directory), toFailure)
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

/** What tools and checkpoints keep away from. That includes the keys in the workspace's `.env`. */
export const workspaceGuards = (
  db: string | undefined,
  cwd: string,
): Effect.Effect<Pick<CodingToolsOptions, "cwd" | "protect" | "secrets">> =>
  readDotenv(cwd, () => Effect.void).pipe(
    Effect.provide(NodeFileSystem.layer),
    Effect.map((dotenv) => {
      const { protect, secrets } = databaseGuards(db)
      return {
        cwd,
        protect: [...protect, trustDirectory(), signInDirectory()],
        secrets: [...secrets, ...keysIn(dotenv)],
      }
    }),
  )
