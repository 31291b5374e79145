import { existsSync, readlinkSync, realpathSync } from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { InvalidInput } from "wakeline/effect"
import { credentialPaths } from "./credentials.ts"
import { ifExists, onDisk, onPath } from "./file-system.ts"
import { type Secrets, secretsOf } from "./secrets.ts"
import { ToolError } from "./tool-error.ts"

/** Names a workspace. */
export interface WorkspaceOptions {
  /** The directory that the tools are confined to. The process's own by default. */
  readonly cwd?: string | undefined
  /** A directory whose `.agents` and `.claude` hold the user's own instructions, skills and agents. None by default. */
  readonly home?: string | undefined
  /** Files or directories that the file tools and sandboxed commands never open, such as the session database. */
  readonly protect?: ReadonlyArray<string> | undefined
  /** Values to keep from the model and the log, beside the secrets in the environment. */
  readonly secrets?: ReadonlyArray<string | undefined> | undefined
}

/** The directory that an agent works in. Its paths are absolute, with symlinks resolved. */
export interface Workspace {
  readonly root: string
  readonly home?: string | undefined
  readonly protect: ReadonlyArray<string>
  readonly secrets: Secrets
}

/** Where a path leads in a workspace, with symlinks resolved. Nothing need exist there. */
export interface Location {
  readonly real: string
  /** From the workspace's root, which is `.` itself. */
  readonly relative: string
}

const MAX_LINKS = 40

/** A protected path and, in case it is a database, what SQLite and the runtime keep beside it. */
export const withCompanions = (path: string): ReadonlyArray<string> =>
  ["", "-wal", "-shm", "-journal", "-owners"].map((suffix) => path + suffix)

/** Checks that `cwd` is a directory, and resolves the paths in `options`. */
export const openWorkspace = ({
  cwd = ".",
  home,
  protect = [],
  secrets = [],
}: WorkspaceOptions): Effect.Effect<Workspace, InvalidInput> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const root = yield* fs.realPath(cwd)
    if ((yield* fs.stat(root)).type !== "Directory") return yield* new ToolError(`${cwd} is not a directory.`)
    return {
      root,
      protect: [
        ...(yield* Effect.forEach(protect, (path) => follow(Path.resolve(root, path)))),
        ...credentialsAround(root).filter((path) => contains(root, path)),
      ],
      home: home && (yield* Effect.orElseSucceed(fs.realPath(home), () => undefined)),
      secrets: secretsOf(process.env, secrets),
    }
  }).pipe(
    onDisk(cwd),
    Effect.mapError(({ message }) => new InvalidInput({ message: `The workspace cannot be opened. ${message}` })),
  )

/** The real paths of the credentials that exist now, except for a directory that the user chose to work in. */
export const credentialsAround = (root: string): ReadonlyArray<string> =>
  credentialPaths(process.env)
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => !contains(path, root))

/** Resolves a path from the model, and refuses one that leaves the workspace or is protected. @internal */
export const locate = Effect.fnUntraced(function* (
  workspace: Workspace,
  path: string,
): Effect.fn.Return<Location, ToolError | PlatformError> {
  const real = yield* follow(Path.resolve(workspace.root, path.replace(/^~(?=\/|$)/, homedir)))
  if (!contains(workspace.root, real)) {
    return yield* new ToolError(`${path} leads outside the workspace. Use a path inside ${workspace.root}.`)
  }
  // Reads are refused too: closing any descriptor of a SQLite file drops all of this process's locks on it.
  if (isProtected(workspace, real)) {
    return yield* new ToolError(`${path} is protected by the host, and no tool may open it. Leave it alone.`)
  }
  return { real, relative: Path.relative(workspace.root, real) || "." }
})

/** Whether `path` is `directory` or lies under it. Both are absolute. */
export const contains = (directory: string, path: string): boolean => {
  const [outer, inner] = [Path.resolve(directory), Path.resolve(path)]
  return inner.startsWith(outer) && (inner === outer || outer.endsWith(Path.sep) || inner[outer.length] === Path.sep)
}

/** Whether a real path is one of `paths` or lies under one. Letter case is ignored, as it is on macOS. */
export const isAmong = (paths: ReadonlyArray<string>, real: string): boolean =>
  paths.some((path) => contains(path.toLowerCase(), real.toLowerCase()))

/** Whether no tool may open this real path. */
export const isProtected = ({ protect }: Workspace, real: string): boolean =>
  isAmong(protect.flatMap(withCompanions), real)

/** `realpath`, also for a path whose last parts do not exist yet or that ends in a dangling link. @internal */
export const follow = Effect.fnUntraced(function* (
  path: string,
  links = 0,
): Effect.fn.Return<string, PlatformError | ToolError> {
  const real = yield* ifExists(onPath(path, (path) => realpathSync(path)))
  if (Option.isSome(real)) return real.value
  if (links > MAX_LINKS) return yield* new ToolError(`${path} is a loop of symlinks. Use another path.`)

  const parent = yield* follow(Path.dirname(path), links)
  const entry = Path.join(parent, Path.basename(path))
  const target = yield* ifExists(onPath(entry, (path) => readlinkSync(path)))
  return Option.isSome(target) ? yield* follow(Path.resolve(parent, target.value), links + 1) : entry
})
