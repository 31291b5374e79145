// Rules that let a command commit, and not change what git will run for the user, outside the sandbox.
import { existsSync, readdirSync, realpathSync } from "node:fs"
import * as Path from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { inSlices, tryLstat } from "../../file-system.ts"
import { peek } from "../../files/disk.ts"
import { gitDirectoryOf, repositoryOf } from "../../repository.ts"
import { contains, type Workspace } from "../../workspace.ts"
import { cachedGitSettings } from "./git-settings-cache.ts"
import type { Rule } from "./rules.ts"

type Survey = Effect.fn.Return<ReadonlyArray<Rule>, never, FileSystem | Scope.Scope>

/** The entries of a git directory that name programs, or hold other git directories. */
const CONTROLS = ["hooks", "config", "config.worktree", "commondir", "gitdir", "modules", "worktrees"]

/** The rules for the repository that the workspace lies in, and for those up to two directories below it. */
export const gitRules = Effect.fnUntraced(function* (workspace: Workspace): Survey {
  const own = repositoryOf(workspace)
  const tops = [...(own === undefined ? [] : [own]), ...(yield* nestedIn(workspace.root))]
  const rules = yield* Effect.forEach(tops, (top) => repositoryRules(workspace, top))
  return [...rules.flat(), ...(yield* configuredRules(workspace, own ?? workspace.root))]
})

/** The directories one or two below this one that have a `.git`. Hidden ones and symlinks are passed over. */
const nestedIn = Effect.fnUntraced(function* (root: string): Effect.fn.Return<ReadonlyArray<string>> {
  const first = directoriesIn(root).filter((path) => Path.basename(path) !== "node_modules")
  const second: Array<ReadonlyArray<string>> = []
  yield* inSlices(first, (directory) => second.push(directoriesIn(directory)))

  const tops: Array<string> = []
  yield* inSlices([...first, ...second.flat()], (top) => isLink(Path.join(top, ".git")) === false && tops.push(top))
  return tops
})

const entriesOf = Option.liftThrowable((directory: string) => readdirSync(directory, { withFileTypes: true }))

const directoriesIn = (directory: string): ReadonlyArray<string> =>
  Option.getOrElse(entriesOf(directory), () => [])
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .map(({ name }) => Path.join(directory, name))

/** `undefined` if nothing is there. */
const isLink = (path: string): boolean | undefined => tryLstat(path)?.isSymbolicLink()

const repositoryRules = Effect.fnUntraced(function* (workspace: Workspace, top: string): Survey {
  const dotGit = Path.join(top, ".git")
  const directory = realPathOf(gitDirectoryOf(top))
  if (directory === dotGit) return yield* sharedRules(directory)

  const pinned = readRules([dotGit])
  if (directory === undefined) return pinned

  // An earlier command may have written the pointer, so it opens a directory only if that one points back.
  const leadsTo = (path: string, target: string): boolean => realPathOf(Path.resolve(directory, path.trim())) === target
  const common = Path.dirname(Path.dirname(directory))
  const isWorktree =
    Path.basename(Path.dirname(directory)) === "worktrees" &&
    contains(workspace.root, directory) === contains(workspace.root, common)
  if (isWorktree && leadsTo(peek(Path.join(directory, "gitdir")), dotGit)) {
    return [...pinned, ...(yield* sharedRules(common)), ...(yield* directoryRules(directory, common))]
  }
  const submoduleTop = /^\s*worktree = (.+)/m.exec(peek(Path.join(directory, "config")))?.[1]
  const isSubmodule = submoduleTop !== undefined && leadsTo(submoduleTop, top)
  return [...pinned, ...(isSubmodule ? yield* sharedRules(directory) : readRules([directory]))]
})

/** For the git directory that holds a repository's hooks and configuration. Only what exists can have a rule. */
const sharedRules = Effect.fnUntraced(function* (directory: string): Survey {
  const fs = yield* FileSystem
  const hooks = Path.join(directory, "hooks")
  if (!existsSync(hooks)) yield* Effect.ignore(fs.makeDirectory(hooks))
  yield* ensureFile(Path.join(directory, "config"))

  // A `commondir` would send git elsewhere for both. Git never puts one here, and fails on an empty stand-in.
  const redirect = Path.join(directory, "commondir")
  if (realPathOf(redirect) === undefined) {
    yield* Effect.addFinalizer(() => Effect.ignore(fs.remove(redirect)))
  }
  return yield* directoryRules(directory, directory)
})

const directoryRules = Effect.fnUntraced(function* (directory: string, common: string): Survey {
  if (/worktreeConfig/i.test(peek(Path.join(common, "config")))) {
    yield* ensureFile(Path.join(directory, "config.worktree"))
  }
  const controls = CONTROLS.map((name) => Path.join(directory, name))
  // No rule can hold a symlink in place, short of one for the directory that it is in.
  const hasLink = controls.some(isLink)
  return [{ path: directory, access: hasLink ? "read" : "write" }, ...readRules(controls)]
})

/** For each file that git reads its settings from, and for the folder that `core.hooksPath` names. */
const configuredRules = Effect.fnUntraced(function* (workspace: Workspace, top: string): Survey {
  const fs = yield* FileSystem
  const { files, hooks } = yield* cachedGitSettings(workspace, top)
  for (const folder of hooks) {
    const parent = realPathOf(Path.dirname(folder))
    if (parent !== undefined && contains(workspace.root, parent)) yield* Effect.ignore(fs.makeDirectory(folder))
  }
  return readRules([...files, ...hooks])
})

const readRules = (paths: ReadonlyArray<string>): ReadonlyArray<Rule> =>
  Arr.flatMapNullable(paths, realPathOf).map((path) => ({ path, access: "read" }))

const realPathOf = (path: string): string | undefined =>
  existsSync(path) ? Option.getOrUndefined(resolved(path)) : undefined

const resolved = Option.liftThrowable((path: string) => realpathSync(path))

const ensureFile = (path: string): Effect.Effect<void, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) =>
    existsSync(path) ? Effect.void : Effect.ignore(fs.writeFile(path, new Uint8Array(), { flag: "wx" })),
  )
