import { inspect } from "node:util"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import type * as Yaml from "yaml"
import type { Workspace } from "../workspace.ts"
import { DocumentError, MAX_DOCUMENT_KB, readDocument } from "./document.ts"
import { normalKey, quotePlainValues } from "./plain-values.ts"

/** A Markdown file: what its front matter says, and the text after it. */
export interface FrontMatter<Fields> {
  readonly fields: Fields
  readonly body: string
  /** The keys that have a value, also those that the schema does not know, as the schema would spell them. */
  readonly keys: ReadonlyArray<string>
  /** An error at a field's line, which begins with its key as the file spells it. */
  readonly fault: (key: string, problem: string) => DocumentError
}

/** A field that is on or off. */
export const Switch = Schema.transform(
  Schema.String.pipe(Schema.pattern(/^(?:true|yes|on|1|false|no|off|0)$/i)),
  Schema.Boolean,
  { decode: (word) => /^(?:true|yes|on|1)$/i.test(word), encode: String },
).annotations({ message: () => ({ message: "Write true or false.", override: true }) })

/** Whether a `hooks` field has one that may refuse a call. No hook is run. */
export const guardsCalls = (hooks: unknown): boolean => /pre_?tool_?use/i.test(inspect(hooks))

type YamlModule = Omit<typeof Yaml, "default">

interface Field {
  readonly written: string
  readonly value: unknown
  readonly line: number
}

const OPENING = /^\s*---[ \t]*\n/
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m

// YAML parsers slow down more than in proportion to their input.
const MAX_FRONT_MATTER_CHARS = 32_000

const PARSING = { schema: "failsafe", prettyErrors: false, logLevel: "error" } as const

// The package is CommonJS, so a bundle has it under `default` only.
const loadYaml = Effect.promise(async () => (await import("yaml")).default)

/**
 * Reads a Markdown file with YAML front matter. `schema` gets the keys that have a value, in lower case and without `-`
 * or `_`. Every scalar is a string, so that `name: 2024` and `description: no` mean what they say.
 */
export const readFrontMatter = Effect.fnUntraced(function* <Fields, Encoded>(
  workspace: Workspace,
  path: string,
  schema: Schema.Schema<Fields, Encoded> & { readonly fields: object },
): Effect.fn.Return<FrontMatter<Fields>, DocumentError> {
  const { text, whole } = yield* readDocument(workspace, path)
  if (!whole) {
    return yield* new DocumentError(path, 1, `It is over ${MAX_DOCUMENT_KB} KB. Move a part to another file.`)
  }

  const { head, body } = yield* split(path, text)
  const yaml = yield* loadYaml
  const isYaml = (source: string): boolean => yaml.parseDocument(source, PARSING).errors.length === 0
  const isField = (key: string): boolean => Object.hasOwn(schema.fields, normalKey(key))
  const found = yield* parse(yaml, path, quotePlainValues(head, isYaml, isField))

  const given = [...found].flatMap(([key, { value }]) => (value === undefined ? [] : [[key, value] as const]))
  const fault = (key: string, problem: string): DocumentError =>
    new DocumentError(path, found.get(key)?.line ?? 1, `"${found.get(key)?.written ?? key}" ${problem}`)
  const fields = yield* Either.mapLeft(Schema.decodeUnknownEither(schema)(Object.fromEntries(given)), (error) => {
    const [issue] = ParseResult.ArrayFormatter.formatErrorSync(error)
    const problem =
      issue?._tag === "Missing" ? "is missing. Add it." : `cannot be used: ${issue?.message.slice(0, 200)}`
    return fault(String(issue?.path[0] ?? "the front matter"), problem)
  })
  return { fields, body, keys: given.map(([key]) => key), fault }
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

  const document = yaml.parseDocument(head, PARSING)
  const { contents, errors } = document
  if (errors[0]) {
    const { pos, message } = errors[0]
    return yield* refuse(pos[0], `${message}. Indent with spaces, and quote a value that has ": " or brackets in it.`)
  }
  if (contents === null) return new Map()
  if (!yaml.isMap(contents)) return yield* refuse(contents.range[0], 'Write each field as "key: value".')

  const fields = new Map<string, Field>()
  for (const { key, value: node } of contents.items) {
    const [name, offset] = [String(key), key.range[0]]
    if (fields.has(normalKey(name))) return yield* refuse(offset, `"${name}" is given twice. Remove one.`)

    const value: unknown = yield* Effect.try({
      try: () => node?.toJS(document),
      catch: () => refuse(offset, `"${name}" has a YAML alias that cannot be followed. Put the value in quotes.`),
    })
    fields.set(normalKey(name), { written: name, value: value || undefined, line: lineAt(offset + 1) })
  }
  return fields
})
