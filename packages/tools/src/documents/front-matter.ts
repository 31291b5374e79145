import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import type * as Yaml from "yaml"
import type { Workspace } from "../workspace.ts"
import { DocumentError, MAX_DOCUMENT_KB, readDocument } from "./document.ts"

/** A Markdown file: what its front matter says, and the text after it. */
export interface FrontMatter<Fields> {
  readonly fields: Fields
  readonly body: string
}

type YamlModule = Omit<typeof Yaml, "default">

interface Field {
  readonly value: unknown
  readonly line: number
}

const OPENING = /^\s*---[ \t]*\n/
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m

// YAML parsers slow down more than in proportion to their input.
const MAX_FRONT_MATTER_CHARS = 32_000

// The package is CommonJS, so a bundle has it under `default` only.
const loadYaml = Effect.promise(async () => (await import("yaml")).default)

/**
 * Reads a Markdown file with YAML front matter. `schema` gets the keys in lower case, without those that have no
 * value, and every scalar as a string, so that `name: 2024` and `description: no` mean what they say.
 */
export const readFrontMatter = Effect.fnUntraced(function* <Fields, Encoded>(
  workspace: Workspace,
  path: string,
  schema: Schema.Schema<Fields, Encoded>,
): Effect.fn.Return<FrontMatter<Fields>, DocumentError> {
  const { text, whole } = yield* readDocument(workspace, path)
  if (!whole) {
    return yield* new DocumentError(path, 1, `It is over ${MAX_DOCUMENT_KB} KB. Move a part to another file.`)
  }

  const { head, body } = yield* split(path, text)
  const found = yield* parse(yield* loadYaml, path, head)
  return { fields: yield* check(path, schema, found), body }
})

/** `head` runs from the file's first line, so that a line in it is that line of the file. */
const split = (path: string, text: string): Either.Either<{ head: string; body: string }, DocumentError> => {
  const refuse = (problem: string): Either.Either<never, DocumentError> =>
    Either.left(new DocumentError(path, 1, problem))
  const opening = OPENING.exec(text)?.[0]
  if (opening === undefined) return refuse("It has no front matter. Begin it with its fields between two lines of ---.")

  const rest = text.slice(opening.length)
  const closing = CLOSING.exec(rest)
  if (closing === null) return refuse("The front matter never ends. Put a line of --- after its fields.")
  if (closing.index > MAX_FRONT_MATTER_CHARS) {
    return refuse(`The front matter is over ${MAX_FRONT_MATTER_CHARS} characters. Move text below it.`)
  }
  return Either.right({
    // Text copied from a web page has no-break spaces, which YAML takes for letters.
    head: opening.replace(/[^\n]/g, "") + rest.slice(0, closing.index).replaceAll("\u00a0", " "),
    body: rest.slice(closing.index + closing[0].length).trim(),
  })
}

const parse = Effect.fnUntraced(function* (
  yaml: YamlModule,
  path: string,
  head: string,
): Effect.fn.Return<Map<string, Field>, DocumentError> {
  const lineAt = (offset = 0): number => head.slice(0, offset).trimEnd().split("\n").length
  const refuse = (offset: number, problem: string): DocumentError =>
    new DocumentError(path, lineAt(offset + 1), problem)

  const document = yaml.parseDocument(head, { schema: "failsafe", prettyErrors: false, logLevel: "error" })
  const { contents, errors } = document
  if (errors[0]) {
    const { pos, message } = errors[0]
    return yield* refuse(pos[0], `${message}. Indent with spaces, and quote a value that has ": " or brackets in it.`)
  }
  if (contents === null) return new Map()
  if (!yaml.isMap(contents)) return yield* refuse(contents.range[0], 'Write each field as "key: value".')

  const fields = new Map<string, Field>()
  for (const { key, value: node } of contents.items) {
    const [name, offset] = [String(key).toLowerCase(), key.range[0]]
    if (fields.has(name)) return yield* refuse(offset, `"${name}" is given twice. Remove one.`)

    const value: unknown = yield* Effect.try({
      try: () => node?.toJS(document),
      catch: () => refuse(offset, `"${name}" has a YAML alias that cannot be followed. Put the value in quotes.`),
    })
    fields.set(name, { value: value || undefined, line: lineAt(offset + 1) })
  }
  return fields
})

const check = <Fields, Encoded>(
  path: string,
  schema: Schema.Schema<Fields, Encoded>,
  fields: ReadonlyMap<string, Field>,
): Either.Either<Fields, DocumentError> => {
  const given = [...fields].flatMap(([name, { value }]) => (value === undefined ? [] : [[name, value]]))

  return Either.mapLeft(Schema.decodeUnknownEither(schema)(Object.fromEntries(given)), (error) => {
    const [issue] = ParseResult.ArrayFormatter.formatErrorSync(error)
    const name = String(issue?.path[0] ?? "the front matter")
    const problem =
      issue?._tag === "Missing" ? "is missing. Add it." : `cannot be used: ${issue?.message.slice(0, 200)}`
    return new DocumentError(path, fields.get(name)?.line ?? 1, `"${name}" ${problem}`)
  })
}
