import * as Path from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import { contains, type Workspace } from "./workspace.ts"

/** A directory and all above it, nearest first. A relative path ends at `.`. */
export const lineageOf = (directory: string): ReadonlyArray<string> =>
  directory === Path.dirname(directory) ? [directory] : [directory, ...lineageOf(Path.dirname(directory))]

/** The root of the git repository that the workspace lies in, if it lies in one. */
export const repositoryOf = ({ root }: Workspace): Effect.Effect<string | undefined> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    for (const directory of lineageOf(root)) {
      if (yield* Effect.orElseSucceed(fs.exists(Path.join(directory, ".git")), () => false)) return directory
    }
    return undefined
  }).pipe(Effect.provide(NodeFileSystem.layer))

/** The directories from the repository's root down to the workspace, as paths from the workspace: `..`, then `.`. */
export const enclosingDirectories = (workspace: Workspace): Effect.Effect<ReadonlyArray<string>> =>
  Effect.map(repositoryOf(workspace), (top = workspace.root) =>
    lineageOf(workspace.root)
      .filter((directory) => contains(top, directory))
      .map((directory) => Path.relative(workspace.root, directory) || ".")
      .reverse(),
  )
