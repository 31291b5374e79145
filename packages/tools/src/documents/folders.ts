// Where documents are looked for.
import { existsSync } from "node:fs"
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import { enclosingDirectories, topOf } from "../repository.ts"
import { contains, type Workspace } from "../workspace.ts"
import { namesIn, realPathOf } from "./document.ts"

/** How many levels of folders there may be under `skills` or `agents`. */
const MAX_DEPTH = 5

/** The user's directory, unless it lies in the repository, whose rules then hold for it. */
const homeOf = (workspace: Workspace): string | undefined =>
  workspace.home === undefined || contains(topOf(workspace), workspace.home) ? undefined : workspace.home

/** The user's directory, then those from the repository's root down to the workspace. A later one prevails. */
export const documentRoots = (workspace: Workspace): ReadonlyArray<string> =>
  [homeOf(workspace) ?? [], enclosingDirectories(workspace)].flat()

/** The folders in those that may hold skills or agents. */
export const foldersOf = (workspace: Workspace, kind: "skills" | "agents"): ReadonlyArray<string> =>
  documentRoots(workspace).flatMap((root) => [".claude", ".agents"].map((owner) => Path.join(root, owner, kind)))

/** The documents in a folder and in its category folders. `documentAt` gives the one that an entry is or holds. */
export const documentsIn = (
  workspace: Workspace,
  folder: string,
  documentAt: (entry: string) => Effect.Effect<string | undefined>,
): Effect.Effect<ReadonlyArray<string>> =>
  Effect.suspend(() => {
    // Most are missing, and are looked for at each step. An error costs far more than this.
    if (!existsSync(Path.resolve(workspace.root, folder))) return Effect.succeed([])

    const entered = new Set<string>()

    const walk = Effect.fnUntraced(function* (directory: string, depth: number): Effect.fn.Return<Array<string>> {
      const found: Array<string> = []
      // Hidden entries are editors' locks and the resource forks of macOS.
      const names = (yield* namesIn(workspace, directory)).filter((name) => !/^(?:\.|node_modules$)/.test(name))

      for (const entry of names.map((name) => Path.join(directory, name))) {
        const document = yield* documentAt(entry)
        if (document !== undefined) found.push(document)
        else if (depth < MAX_DEPTH && (yield* enter(entry))) found.push(...(yield* walk(entry, depth + 1)))
      }
      return found
    })

    // Links may form a loop, or lead to a large tree outside the repository.
    const enter = (directory: string): Effect.Effect<boolean> =>
      Effect.match(realPathOf(workspace, directory), {
        onSuccess: (real) => !entered.has(real) && Boolean(entered.add(real)),
        onFailure: () => false,
      })

    return Effect.zipRight(enter(folder), walk(folder, 1))
  })
