import { existsSync } from "node:fs"
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import { contains, type Workspace } from "./workspace.ts"

/** A directory and all above it, nearest first. A relative path ends at `.`. */
export const lineageOf = (directory: string): ReadonlyArray<string> =>
  directory === Path.dirname(directory) ? [directory] : [directory, ...lineageOf(Path.dirname(directory))]

/** The root of the git repository that the workspace lies in, if it lies in one. */
export const repositoryOf = ({ root }: Workspace): Effect.Effect<string | undefined> =>
  Effect.sync(() => lineageOf(root).find((directory) => existsSync(Path.join(directory, ".git"))))

/** The directories from the repository's root down to the workspace, as paths from the workspace: `..`, then `.`. */
export const enclosingDirectories = (workspace: Workspace): Effect.Effect<ReadonlyArray<string>> =>
  Effect.map(repositoryOf(workspace), (top = workspace.root) =>
    lineageOf(workspace.root)
      .filter((directory) => contains(top, directory))
      .map((directory) => Path.relative(workspace.root, directory) || ".")
      .reverse(),
  )
