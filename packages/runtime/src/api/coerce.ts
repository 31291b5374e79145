// Models send `null` for an argument that they mean to leave out, and put numbers, booleans and JSON in quotes.
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import type { Json, JsonObject } from "../log/content.ts"
import { toJsonObject } from "../log/json.ts"

/** Ends a chain of references that leads back to itself. */
const MAX_HOPS = 8

const isObject = (value: unknown): value is JsonObject => Predicate.isRecord(value)
const isList = (value: unknown): value is ReadonlyArray<Json> => Array.isArray(value)
const own = (holder: unknown, key: string): Json | undefined =>
  isObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined

/** The arguments in the types that their JSON Schema asks for. A value that could be meant as it is stays as it is. */
export const coerce = (input: JsonObject, root: JsonObject): JsonObject => {
  const convert = (given: Json, schema: Json | undefined): Json => {
    const choices = choicesIn(schema, root)
    const fitting = (value: Json): ReadonlyArray<JsonObject> => choices.filter((choice) => hasType(value, choice))
    const value =
      typeof given === "string" && fitting(given).length === 0
        ? Option.getOrElse(
            Option.filter(parse(given), (parsed) => fitting(parsed).length > 0),
            () => given,
          )
        : given

    const [only, ...others] = fitting(value)
    if (only === undefined || others.length > 0) return value
    if (isList(value)) return only.prefixItems ? value : value.map((item) => convert(item, only.items))
    return isObject(value) ? convertFields(value, only) : value
  }

  const convertFields = (fields: JsonObject, schema: JsonObject): JsonObject =>
    Object.fromEntries(
      Object.entries(fields).flatMap(([name, given]) => {
        const field = own(schema.properties, name) ?? (schema.patternProperties ? true : schema.additionalProperties)
        const isRequired = isList(schema.required) && schema.required.includes(name)
        const isAbsent = given === null && !isRequired && !choicesIn(field, root).some((one) => hasType(null, one))
        return isAbsent ? [] : [[name, convert(given, field)]]
      }),
    )

  return convertFields(input, root)
}

/** The schemas of which a value must fit one. One that cannot be followed takes anything. */
const choicesIn = (schema: Json | undefined, root: JsonObject, hops = 0): ReadonlyArray<JsonObject> => {
  if (schema === false) return []
  if (!isObject(schema) || hops > MAX_HOPS) return [{}]

  if (typeof schema.$ref === "string" && /^#(\/|$)/.test(schema.$ref)) {
    return choicesIn(schema.$ref.split("/").slice(1).reduce<Json | undefined>(own, root), root, hops + 1)
  }
  const union = schema.anyOf ?? schema.oneOf
  return isList(union) && !schema.type ? union.flatMap((member) => choicesIn(member, root, hops + 1)) : [schema]
}

const typeOf = (value: Json): string => (value === null ? "null" : isList(value) ? "array" : typeof value)

const hasType = (value: Json, schema: JsonObject): boolean => {
  if (value === null && schema.nullable === true) return true
  const listed = schema.const === undefined ? schema.enum : [schema.const]
  const types = schema.type ?? (isList(listed) ? listed.map(typeOf) : typeOf(value))
  return [types].flat().some((type) => type === typeOf(value) || (type === "integer" && Number.isInteger(value)))
}

/** The JSON in a string, within the limits of any other argument. A long id would lose digits as a number. */
const parse = (text: string): Option.Option<Json> =>
  Option.liftThrowable(() => toJsonObject({ value: JSON.parse(text) }, "the argument").value)().pipe(
    Option.filter(Predicate.isNotUndefined),
    Option.filter((value) => value !== null && (typeof value !== "number" || Math.abs(value) < 2 ** 53)),
  )
