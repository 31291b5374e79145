import { existsSync } from "node:fs"
import * as Path from "node:path"
import { peek } from "./files/disk.ts"
import { contains, type Workspace } from "./workspace.ts"

/** A directory and all above it, nearest first. A relative path ends at `.`. */
export const lineageOf = (directory: string): ReadonlyArray<string> =>
  directory === Path.dirname(directory) ? [directory] : [directory, ...lineageOf(Path.dirname(directory))]

/** The root of the git repository that the workspace lies in, if it lies in one. */
export const repositoryOf = ({ root }: Pick<Workspace, "root">): string | undefined =>
  lineageOf(root).find((directory) => existsSync(Path.join(directory, ".git")))

/** The root of the workspace's repository, or else its own. */
export const topOf = (workspace: Workspace): string => repositoryOf(workspace) ?? workspace.root

/** The git directory of the repository at `top`. In a worktree or a submodule, `.git` is a file that names it. */
export const gitDirectoryOf = (top: string): string =>
  Path.resolve(top, /^gitdir: (.+)/.exec(peek(Path.join(top, ".git")))?.[1] ?? ".git")

/** The directories from the repository's root down to the workspace, as paths from the workspace: `..`, then `.`. */
export const enclosingDirectories = (workspace: Workspace): ReadonlyArray<string> => {
  const top = topOf(workspace)
  return lineageOf(workspace.root)
    .filter((directory) => contains(top, directory))
    .map((directory) => Path.relative(workspace.root, directory) || ".")
    .reverse()
}
