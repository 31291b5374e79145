import * as Path from "node:path"
import * as Command from "@effect/platform/Command"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { repositoryOf } from "../repository.ts"
import { ToolError } from "../tool-error.ts"
import { contains, type Location, type Workspace, withCompanions } from "../workspace.ts"

/** One run of ripgrep. */
export interface Search {
  readonly args: ReadonlyArray<string>
  readonly within: Location
  /** Which lines of its output count. All, by default. */
  readonly keep?: (line: string) => boolean
  /** It is stopped once it has found this many. */
  readonly limit: number
}

/** The lines that ripgrep printed, which begin with a path from the workspace's root, and whether there were more. */
export interface Found {
  readonly lines: ReadonlyArray<string>
  readonly more: boolean
}

// Sorted, so that the same files give the same result, on replay too. Unreadable files are passed over in silence.
const COMMON = ["--no-config", "--hidden", "--glob=!.git", "--sort=path", "--no-messages", "--no-ignore-messages"]

const FAILED = 2

// The package throws as it loads on a platform that it has no binary for.
const binary = Effect.tryPromise(() => import("@vscode/ripgrep")).pipe(
  Effect.match({ onSuccess: ({ rgPath }) => rgPath, onFailure: () => "rg" }),
)

/** Runs a search, which passes over what is protected or ignored. */
export const ripgrep = Effect.fnUntraced(function* (
  workspace: Workspace,
  { args, within, keep, limit }: Search,
): Effect.fn.Return<Found, ToolError | PlatformError, FileSystem> {
  const { type } = yield* (yield* FileSystem).stat(within.real)
  if (type !== "File" && type !== "Directory") {
    return yield* new ToolError(`${within.relative} is a ${type}. Search a regular file or a directory.`)
  }

  // Inside a repository this flag would also apply the .gitignore files above it, such as one for a home directory.
  const ignoring = repositoryOf(workspace) ? [] : ["--no-require-git"]
  const target = within.relative === "." ? "." : `./${within.relative}`
  const command = Command.make(
    yield* binary,
    ...COMMON,
    ...ignoring,
    ...skipping(workspace, within),
    ...args,
    "--",
    target,
  )
  const lines = yield* run(Command.workingDirectory(command, workspace.root), keep ?? (() => true), limit + 1)
  return { lines: lines.slice(0, limit), more: lines.length > limit }
})

/** The flags that leave out what is protected, and dependencies unless the search starts among them. */
const skipping = ({ root, protect }: Workspace, within: Location): ReadonlyArray<string> => [
  ...(within.relative.split(Path.sep).includes("node_modules") ? [] : ["--glob=!node_modules/"]),
  ...protect
    .flatMap(withCompanions)
    .filter((path) => contains(root, path))
    .map((path) => `--iglob=!/${Path.relative(root, path).replace(/[\\*?[\]{} ]/g, "\\$&")}`),
]

const run = (
  command: Command.Command,
  keep: (line: string) => boolean,
  count: number,
): Effect.Effect<ReadonlyArray<string>, ToolError, FileSystem> =>
  Effect.gen(function* () {
    const { stdout, stderr, exitCode } = yield* Command.start(command)
    const complaints = yield* Effect.forkScoped(Stream.mkString(Stream.decodeText(stderr)))
    const lines = yield* stdout.pipe(
      Stream.decodeText(),
      Stream.splitLines,
      Stream.map((line) => line.replace(/^\.\//, "")),
      Stream.filter(keep),
      Stream.take(count),
      Stream.runCollect,
    )

    const complaint = Chunk.isEmpty(lines) && (yield* exitCode) === FAILED ? (yield* complaints).trim() : ""
    if (complaint === "") return Chunk.toReadonlyArray(lines)
    return yield* new ToolError(`${complaint}\nCorrect the pattern. To match ( [ { . * + ? as text, put \\ before it.`)
  }).pipe(
    Effect.scoped,
    Effect.provide(NodeCommandExecutor.layer),
    Effect.mapError((error) =>
      error._tag === "ToolError"
        ? error
        : new ToolError(
            `ripgrep could not run (${error.message}). Ask the user to install it as rg on the PATH or, in a bundled ` +
              "program, to leave @vscode/ripgrep external.",
          ),
    ),
  )
