// A provider refuses a whole request over one invalid schema. So the model is shown only what is valid under draft
// 2020-12. That may allow more than the server does, which checks the arguments itself.
import * as Arr from "effect/Array"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import { argumentName } from "./names.ts"

type Node = { readonly [keyword: string]: unknown }

/** Gives a keyword's value in a valid form, or nothing. `sub` does that for a schema within it. */
type Rule = (value: unknown, sub: (schema: unknown) => unknown) => unknown

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"]

const nodeOf = (value: unknown): Node => (Predicate.isRecord(value) ? value : {})
const listOf = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])
const stringsOf = (value: unknown): Array<string> => Arr.dedupe(listOf(value).filter(Predicate.isString))
const isFilled = (value: unknown): boolean => listOf(value).length > 0
const isPattern = (value: unknown): boolean =>
  typeof value === "string" && Either.isRight(Either.try(() => new RegExp(value, "u")))

const keepIf =
  (is: (value: unknown) => boolean): Rule =>
  (value) =>
    is(value) ? value : undefined

const types: Rule = (value) => {
  const named = stringsOf(Arr.ensure(value).map((type) => String(type).toLowerCase()))
  if (named.length === 0 || !named.every((type) => TYPES.includes(type))) return undefined
  return named.length === 1 ? named[0] : named
}

const KEYWORDS: ReadonlyArray<readonly [string, Rule]> = [
  ["type", types],
  ["title description format contentEncoding contentMediaType $ref", keepIf(Predicate.isString)],
  ["default const", (value) => value],
  ["enum examples", keepIf(isFilled)],
  ["required", (value) => (Array.isArray(value) ? stringsOf(value) : undefined)],
  ["pattern", keepIf(isPattern)],
  ["uniqueItems deprecated", keepIf(Predicate.isBoolean)],
  ["minimum maximum exclusiveMinimum exclusiveMaximum", keepIf(Number.isFinite)],
  ["multipleOf", keepIf((value) => Number.isFinite(value) && Number(value) > 0)],
  [
    "minLength maxLength minItems maxItems minProperties maxProperties",
    keepIf((value) => Number.isInteger(value) && Number(value) >= 0),
  ],
  ["items additionalProperties propertyNames contains not if then else", (value, sub) => sub(value)],
  ["anyOf oneOf allOf prefixItems", (value, sub) => (isFilled(value) ? listOf(value).map(sub) : undefined)],
  ["properties $defs definitions", (value, sub) => Record.map(nodeOf(value), sub)],
  [
    "patternProperties",
    (value, sub) =>
      Record.map(
        Record.filter(nodeOf(value), (_, key) => isPattern(key)),
        sub,
      ),
  ],
]
const RULES = new Map(KEYWORDS.flatMap(([names, rule]) => names.split(" ").map((name) => [name, rule] as const)))

/** What a local `$ref` points to. */
const resolve = (root: Node, ref: unknown): unknown => {
  if (typeof ref !== "string" || !/^#(\/|$)/.test(ref)) return undefined
  const pointer = Either.getOrElse(
    Either.try(() => decodeURIComponent(ref)),
    () => ref,
  )
  const keys = pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))
  return keys.reduce<unknown>((at, key) => (Predicate.hasProperty(at, key) ? at[key] : undefined), root)
}

const repair = (schema: unknown, root: Node): Node => {
  const given = nodeOf(schema)
  // Earlier drafts spell a tuple so.
  const node = Array.isArray(given.items) ? { ...given, prefixItems: given.items, items: {} } : given
  const sub = (inner: unknown): unknown => (typeof inner === "boolean" ? inner : repair(inner, root))

  const kept = Object.entries(node).flatMap(([keyword, value]) => {
    const dangles = keyword === "$ref" && !Predicate.isRecord(resolve(root, value))
    const valid = dangles ? undefined : RULES.get(keyword)?.(value, sub)
    return valid === undefined ? [] : [[keyword, valid] as const]
  })
  const repaired: Node = Object.fromEntries(kept)
  // OpenAI refuses an array that says nothing of its items.
  return Arr.ensure(repaired.type).includes("array") ? { ...repaired, items: repaired.items ?? {} } : repaired
}

interface Fields {
  readonly properties: ReadonlyArray<readonly [string, unknown]>
  readonly required: ReadonlyArray<string>
}

/** The fields of an object, with those of its `$ref` and its branches, which providers refuse at the top. */
const fieldsOf = (schema: unknown, root: Node, seen: Set<unknown>): Fields => {
  const node = seen.has(schema) ? {} : nodeOf(schema)
  seen.add(schema)
  const within = (inner: unknown): Fields => fieldsOf(inner, root, seen)

  const own = { properties: Object.entries(nodeOf(node.properties)), required: stringsOf(node.required) }
  const all = [own, ...[...Arr.fromNullable(resolve(root, node.$ref)), ...listOf(node.allOf)].map(within)]
  const some = [...listOf(node.anyOf), ...listOf(node.oneOf)].map(within)
  const inEach = some[0]?.required.filter((name) => some.every(({ required }) => required.includes(name))) ?? []
  return {
    properties: [...all, ...some].flatMap(({ properties }) => properties),
    required: Arr.dedupe([...all.flatMap(({ required }) => required), ...inEach]),
  }
}

const eitherOf = (schemas: ReadonlyArray<unknown>): unknown => {
  const distinct = Arr.dedupeWith(schemas, (a, b) => JSON.stringify(a) === JSON.stringify(b))
  return distinct.length === 1 ? distinct[0] : { anyOf: distinct }
}

/** What the model is shown of a tool's input, and how its arguments become the server's. */
interface ShownInput {
  readonly schema: Node
  readonly restore: <A>(input: Readonly<Record<string, A>>) => Record<string, A>
}

/** Makes an input schema acceptable to every provider. Throws for one that is not of an object. */
export const showInput = (inputSchema: unknown): ShownInput => {
  const root = repair(inputSchema, nodeOf(inputSchema))
  if (!Arr.ensure(root.type ?? "object").includes("object")) throw new Error("its input is not an object")

  const { properties, required } = fieldsOf(root, root, new Set())
  const originals = new Map(properties.map(([name]) => [argumentName(name), name]))
  const schemasOf = (name: string): Array<unknown> => properties.filter(([key]) => key === name).map(([, sub]) => sub)

  const { description, additionalProperties, $defs, definitions } = root
  const flat = Record.filter(
    {
      type: "object",
      description,
      properties: Object.fromEntries([...originals].map(([shown, name]) => [shown, eitherOf(schemasOf(name))])),
      required: required.length > 0 ? required.map(argumentName) : undefined,
      additionalProperties,
      $defs,
      definitions,
    },
    Predicate.isNotUndefined,
  )
  return {
    // Again, for a `$ref` to something that has moved.
    schema: repair(flat, flat),
    restore: (input) => Record.mapKeys(input, (name) => originals.get(name) ?? name),
  }
}
