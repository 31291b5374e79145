// `@path` in instructions, which brings in another file.
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { Workspace } from "../workspace.ts"
import { DocumentError, readDocument } from "./document.ts"

/** The text of one file of instructions. */
export interface Part {
  readonly path: string
  readonly text: string
  readonly importer: string | undefined
}

const MAX_HOPS = 5
const MAX_MENTIONS = 200

const CODE = /^[ \t]*(`{3,}|~{3,})[\s\S]*?(?:^[ \t]*\1|$(?![\s\S]))|`[^`\n]+`/gm
const MENTION = /(?<=^|[\s(*])@((?:\\ |[^\s`*)])+)/g

// Other words after an @ are as often people, packages or decorators.
const SURELY_A_FILE = /\.(?:md|mdc|txt)$/i

/** These files and those that they import, each once and after its importer, and what is wrong with the others. */
export const readWithImports = Effect.fnUntraced(function* (
  workspace: Workspace,
  paths: ReadonlyArray<string>,
): Effect.fn.Return<[problems: ReadonlyArray<DocumentError>, parts: ReadonlyArray<Part>]> {
  const problems: Array<DocumentError> = []
  const parts: Array<Part> = []
  const tried = new Set<string>()

  const read = Effect.fnUntraced(function* (path: string, importers: ReadonlyArray<string>): Effect.fn.Return<void> {
    if (tried.has(path)) return
    tried.add(path)

    const [importer] = importers
    const document = yield* importers.length > MAX_HOPS || tried.size > MAX_MENTIONS
      ? Effect.succeed(Either.left(new DocumentError(path, 1, "There are too many imports before it. Remove some.")))
      : Effect.either(readDocument(workspace, path))
    if (Either.isLeft(document)) {
      if (importer === undefined || SURELY_A_FILE.test(path)) problems.push(document.left)
      return
    }

    const text = document.right.text.trim()
    // One file is often a link to another, or a copy of it.
    if (text === "" || parts.some((part) => part.text === text)) return
    parts.push({ path, text, importer })
    for (const mention of mentionsIn(text)) yield* read(resolve(workspace, path, mention), [path, ...importers])
  })

  for (const path of paths) yield* read(path, [])
  return [problems, parts]
})

const mentionsIn = (text: string): ReadonlyArray<string> =>
  Array.from(text.replace(CODE, " ").matchAll(MENTION), ([, path = ""]) =>
    path.replace(/#.*|[.,;:!?]{1,3}$/, "").replaceAll("\\ ", " "),
  ).slice(0, MAX_MENTIONS)

/** What a repository's file imports gets a relative path, and so must lie in the repository. */
const resolve = ({ root, home }: Workspace, importer: string, mention: string): string => {
  const expanded = mention.replace(/^~(?=\/)/, () => home ?? "~")
  const path = Path.resolve(root, Path.dirname(importer), expanded)
  return Path.isAbsolute(importer) ? path : Path.relative(root, path)
}
