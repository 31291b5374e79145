// Asking git for its settings takes two processes. An answer is used again while all that it came from is the same.

import { realpathSync, statSync } from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { peek } from "../../files/disk.ts"
import { type GitSettings, gitSettings } from "../../git-settings.ts"
import { gitDirectoryOf } from "../../repository.ts"
import type { Workspace } from "../../workspace.ts"

/** What makes a directory a git directory, and the settings in it. */
const IN_GIT_DIRECTORY = [".", "HEAD", "objects", "refs", "commondir", "config", "config.worktree"]
const VARIABLES = /^(GIT_.*|HOME|XDG_CONFIG_HOME|PATH|SUDO_UID)$/

const known = new WeakMap<Workspace, { readonly settings: GitSettings; readonly state: string | undefined }>()

/** As `gitSettings`, but it starts git only if the answer may have changed. */
export const cachedGitSettings = Effect.fnUntraced(function* (
  workspace: Workspace,
  top: string,
): Effect.fn.Return<GitSettings, never, FileSystem> {
  const last = known.get(workspace)
  const before = stateOf(top, last?.settings.files ?? [])
  if (last?.state === before) return last.settings

  const settings = yield* gitSettings(workspace, top)
  // The answer is kept only if each of its files was looked at before git read it, and did not change meanwhile.
  const holds = settings.isLasting && stateOf(top, settings.files) === before
  known.set(workspace, { settings, state: holds ? before : undefined })
  return settings
})

/** A text that changes with git's environment, with these files, and with each place where git looks for others. */
const stateOf = (top: string, files: ReadonlyArray<string>): string => {
  const dotGit = Path.join(top, ".git")
  const own = gitDirectoryOf(top)
  const common = Path.resolve(own, peek(Path.join(own, "commondir")).trim())
  const local = [top, own, common].flatMap((directory) => IN_GIT_DIRECTORY.map((name) => Path.join(directory, name)))

  const paths = [...new Set([dotGit, ...local, ...sharedFiles(process.env), ...files])].sort()
  const variables = Object.keys(process.env).flatMap((name) => (VARIABLES.test(name) ? [name, process.env[name]] : []))
  return JSON.stringify([top, variables, paths.map(describe)])
}

/** The settings of the user and of the system. Each installation of git has the latter beside its `bin`. */
const sharedFiles = ({ PATH = "", ...env }: NodeJS.ProcessEnv): ReadonlyArray<string> => [
  Path.join(homedir(), ".gitconfig"),
  Path.join(env.XDG_CONFIG_HOME || Path.join(homedir(), ".config"), "git/config"),
  ...["/bin", ...PATH.split(":")].map((bin) => Path.join(bin, "../etc/gitconfig")),
  ...[env.GIT_CONFIG, env.GIT_CONFIG_GLOBAL, env.GIT_CONFIG_SYSTEM].flatMap((file) => file || []),
]

/** With a file's content, as timestamps miss a write within one tick of the clock. A directory's entries do not count. */
const describe = (path: string): string => {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats === undefined) return path
    const identity = [path, realpathSync.native(path), stats.ino, stats.mode, stats.uid].join(" ")
    return stats.isFile() ? `${identity} ${stats.ctimeMs} ${peek(path)}` : identity
  } catch (error) {
    return String(error)
  }
}
