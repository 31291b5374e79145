// Text that a repository addresses to agents: instructions, skills and agent files. Paths are from the workspace,
// except those of the user's own files, which are absolute.
import { readdirSync, realpathSync } from "node:fs"
import * as Path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { onPath } from "../file-system.ts"
import { load } from "../files/disk.ts"
import { decode } from "../files/encoding.ts"
import { topOf } from "../repository.ts"
import type { ToolError } from "../tool-error.ts"
import { contains, credentialsAround, isAmong, isProtected, type Workspace } from "../workspace.ts"

/** The most of a document that is read. */
export const MAX_DOCUMENT_KB = 256

/** A document cannot be used. The message reads `path:line: cause and remedy`. */
export class DocumentError extends Data.TaggedError("DocumentError")<{ readonly message: string }> {
  constructor(path: string, line: number, problem: string) {
    super({ message: `${path}:${line}: ${problem}` })
  }
}

/** The names in a directory, sorted. None when it is missing or cannot be listed. */
export const namesIn = ({ root }: Workspace, directory: string): Effect.Effect<ReadonlyArray<string>> =>
  onPath(Path.resolve(root, directory), (path) => readdirSync(path)).pipe(
    Effect.match({ onSuccess: (names) => names.sort(), onFailure: () => [] }),
  )

/** The path of the first of `wanted` that a directory holds, spelled so or else in any letter case. */
export const findDocument = (
  workspace: Workspace,
  directory: string,
  wanted: ReadonlyArray<string>,
): Effect.Effect<string | undefined> =>
  Effect.map(namesIn(workspace, directory), (names) => {
    const [found] = wanted.flatMap((name) =>
      names.includes(name) ? name : names.filter((other) => other.toLowerCase() === name.toLowerCase()),
    )
    return found && Path.join(directory, found)
  })

/** Where a path really leads. A repository's files may not lead out of it, while the user's own may lead anywhere. */
export const realPathOf = (workspace: Workspace, path: string): Effect.Effect<string, DocumentError> =>
  Effect.gen(function* () {
    const real = yield* onPath(Path.resolve(workspace.root, path), (path) => realpathSync(path))
    // The repository may be the home directory, for a user who keeps their settings in git.
    const isInReach =
      Path.isAbsolute(path) ||
      (contains(topOf(workspace), real) &&
        (contains(workspace.root, real) || !isAmong(credentialsAround(workspace.root), real)))
    if (isInReach && !isProtected(workspace, real)) return real

    const problem = "It leads to a file that is protected or outside the repository. Put a copy in its place."
    return yield* new DocumentError(path, 1, problem)
  }).pipe(reading(path))

/** A document's text with LF line endings, and whether that is all of it. */
export const readDocument = (
  workspace: Workspace,
  path: string,
): Effect.Effect<{ readonly text: string; readonly whole: boolean }, DocumentError> =>
  Effect.gen(function* () {
    const real = yield* realPathOf(workspace, path)
    const file = yield* load({ real, relative: path }, MAX_DOCUMENT_KB * 1024)
    const text = file && decode(file.bytes)?.text
    if (file === undefined || text === undefined) {
      return yield* new DocumentError(path, 1, "It is not text. Save it as UTF-8.")
    }
    return { text: text.replace(/\r\n?/g, "\n").toWellFormed(), whole: file.whole }
  }).pipe(reading(path))

const reading =
  (path: string) =>
  <A>(work: Effect.Effect<A, DocumentError | ToolError | PlatformError>): Effect.Effect<A, DocumentError> => {
    const refuse = (problem: string): DocumentError => new DocumentError(path, 1, problem)
    return work.pipe(
      Effect.catchTags({
        ToolError: () => refuse("It is not a regular file. Put a Markdown file in its place."),
        SystemError: ({ reason }) =>
          refuse(`It cannot be read (${reason}). Check its permissions, or where it links to.`),
        BadArgument: () => refuse("That is not a usable path. Rename it."),
      }),
    )
  }
