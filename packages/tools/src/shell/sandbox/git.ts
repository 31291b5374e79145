// Rules that let a command commit, and not change what git will run for the user, outside the sandbox.
import * as Path from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { peek } from "../../files/disk.ts"
import { glob } from "../../files/glob.ts"
import { gitSettings } from "../../git-settings.ts"
import { repositoryOf } from "../../repository.ts"
import { contains, type Workspace } from "../../workspace.ts"
import type { Rule } from "./rules.ts"

type Survey = Effect.fn.Return<ReadonlyArray<Rule>, never, FileSystem | Scope.Scope>

/** The entries of a git directory that name programs, or hold other git directories. */
const CONTROLS = ["hooks", "config", "config.worktree", "commondir", "gitdir", "modules", "worktrees"]
const NESTED = ["*/.git", "*/*/.git", "!node_modules/**"]

/** The rules for the repository that the workspace lies in, and for those up to two directories below it. */
export const gitRules = Effect.fnUntraced(function* (workspace: Workspace): Survey {
  const own = yield* repositoryOf(workspace)
  const options = { cwd: workspace.root, absolute: true, onlyFiles: false, expandDirectories: false }
  const nested = yield* glob(NESTED, { ...options, followSymbolicLinks: false })

  const tops = [...(own === undefined ? [] : [own]), ...nested.map((dotGit) => Path.dirname(dotGit))]
  const rules = yield* Effect.forEach(tops, (top) => repositoryRules(workspace, top))
  return [...rules.flat(), ...(yield* configuredRules(workspace, own ?? workspace.root))]
})

const repositoryRules = Effect.fnUntraced(function* (workspace: Workspace, top: string): Survey {
  const dotGit = Path.join(top, ".git")
  const pointer = /^gitdir: (.+)/.exec(yield* peek(dotGit))?.[1]
  const directory = yield* realPathOf(Path.resolve(top, pointer ?? dotGit))
  if (directory === dotGit) return yield* sharedRules(directory)

  const pinned = yield* readRules([dotGit])
  if (directory === undefined) return pinned

  // An earlier command may have written the pointer, so it opens a directory only if that one points back.
  const leadsTo = (path: string | undefined, target: string): Effect.Effect<boolean, never, FileSystem> =>
    Effect.map(realPathOf(Path.resolve(directory, path?.trim() ?? ".")), (real) => real === target)
  const common = Path.dirname(Path.dirname(directory))
  const isWorktree =
    Path.basename(Path.dirname(directory)) === "worktrees" &&
    contains(workspace.root, directory) === contains(workspace.root, common)
  if (isWorktree && (yield* leadsTo(yield* peek(Path.join(directory, "gitdir")), dotGit))) {
    return [...pinned, ...(yield* sharedRules(common)), ...(yield* directoryRules(directory, common))]
  }
  const submoduleTop = /^\s*worktree = (.+)/m.exec(yield* peek(Path.join(directory, "config")))?.[1]
  const isSubmodule = submoduleTop !== undefined && (yield* leadsTo(submoduleTop, top))
  return [...pinned, ...(yield* isSubmodule ? sharedRules(directory) : readRules([directory]))]
})

/** For the git directory that holds a repository's hooks and configuration. Only what exists can have a rule. */
const sharedRules = Effect.fnUntraced(function* (directory: string): Survey {
  const fs = yield* FileSystem
  yield* Effect.ignore(fs.makeDirectory(Path.join(directory, "hooks")))
  yield* ensureFile(Path.join(directory, "config"))

  // A `commondir` would send git elsewhere for both. Git never puts one here, and fails on an empty stand-in.
  const redirect = Path.join(directory, "commondir")
  if ((yield* realPathOf(redirect)) === undefined) {
    yield* Effect.addFinalizer(() => Effect.ignore(fs.remove(redirect)))
  }
  return yield* directoryRules(directory, directory)
})

const directoryRules = Effect.fnUntraced(function* (directory: string, common: string): Survey {
  if (/worktreeConfig/i.test(yield* peek(Path.join(common, "config")))) {
    yield* ensureFile(Path.join(directory, "config.worktree"))
  }
  const fs = yield* FileSystem
  const controls = CONTROLS.map((name) => Path.join(directory, name))
  // No rule can hold a symlink in place, short of one for the directory that it is in.
  const hasLink = yield* Effect.exists(controls, (path) => Effect.isSuccess(fs.readLink(path)))
  return [{ path: directory, access: hasLink ? "read" : "write" }, ...(yield* readRules(controls))]
})

/** For each file that git reads its settings from, and for the folder that `core.hooksPath` names. */
const configuredRules = Effect.fnUntraced(function* (workspace: Workspace, top: string): Survey {
  const fs = yield* FileSystem
  const { files, hooks } = yield* gitSettings(workspace, top)
  for (const folder of hooks) {
    const parent = yield* realPathOf(Path.dirname(folder))
    if (parent !== undefined && contains(workspace.root, parent)) yield* Effect.ignore(fs.makeDirectory(folder))
  }
  return yield* readRules([...files, ...hooks])
})

const readRules = (paths: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<Rule>, never, FileSystem> =>
  Effect.map(
    Effect.forEach(paths, realPathOf),
    Arr.flatMapNullable((path): Rule | undefined => (path === undefined ? undefined : { path, access: "read" })),
  )

const realPathOf = (path: string): Effect.Effect<string | undefined, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => Effect.orElseSucceed(fs.realPath(path), () => undefined))

const ensureFile = (path: string): Effect.Effect<void, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => Effect.ignore(fs.writeFile(path, new Uint8Array(), { flag: "wx" })))
