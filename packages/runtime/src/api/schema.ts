import { isDeepStrictEqual } from "node:util"
import { Validator as JsonSchemaValidator, type OutputUnit } from "@cfworker/json-schema"
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec"
import * as Effect from "effect/Effect"
import * as JSONSchema from "effect/JSONSchema"
import * as Schema from "effect/Schema"
import { type Effect4Schema, fromEffect4, isEffect4Schema } from "../effect4.ts"
import { InvalidInput, messageOf } from "../errors.ts"
import { MAX_SETTING_BYTES } from "../limits.ts"
import type { JsonObject } from "../log/content.ts"
import { copyOf, toJsonObject } from "../log/json.ts"
import { coerce } from "./coerce.ts"
import { checkJsonSchema } from "./meta-schema.ts"

/** Any Standard Schema, a Schema of Effect 3 or 4, or plain JSON Schema. */
export type InputSchema =
  StandardSchemaV1 | Schema.Schema.AnyNoContext | Effect4Schema | { readonly [keyword: string]: unknown }

/** The values that a schema lets through. */
export type Infer<S> = S extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<S>
  : S extends Schema.Schema.AnyNoContext
    ? Schema.Schema.Type<S>
    : S extends Effect4Schema<infer A>
      ? A
      : JsonObject

export interface Validator<A> {
  readonly jsonSchema: JsonObject
  /** Fails with a list of problems that a model can act on. */
  readonly validate: (value: unknown) => Effect.Effect<A, string>
  /** As `validate`, with a model's slips of type corrected. `json` is what the schema accepted. */
  readonly validateArguments: (sent: JsonObject) => Effect.Effect<{ json: JsonObject; input: A }, string>
}

type Check = (value: unknown) => StandardSchemaV1.Result<unknown> | Promise<StandardSchemaV1.Result<unknown>>

const MAX_PROBLEMS = 10

/** Makes one kind of validator from every kind of schema. Throws `InvalidInput`, naming `what`. */
export const compile = <S extends InputSchema>(given: S, what: string, shown?: JsonObject): Validator<Infer<S>> => {
  try {
    const schema = isEffect4Schema(given) && !isComplete(given, shown) ? fromEffect4(given) : given
    const { $schema: _dialect, ...jsonSchema } = toJsonObject(
      shown ?? describe(schema, what),
      "its JSON Schema",
      MAX_SETTING_BYTES,
    )
    const isPlain = !(Schema.isSchema(schema) || isStandard(schema))
    // What a library made of its own schema is taken as valid.
    if (shown || isPlain) checkJsonSchema(jsonSchema)

    const check = checkerOf(schema)
    const accept: Validator<Infer<S>>["validateArguments"] = (json) =>
      Effect.map(validate<Infer<S>>(check, copyOf(json)), (input) => ({ json, input }))
    return {
      jsonSchema,
      validate: (value) => validate<Infer<S>>(check, value),
      validateArguments: (sent) => {
        // What is checked here may be looser than what is shown, as for a tool that a server checks.
        if (shown && isPlain) return accept(coerce(sent, jsonSchema))
        // A schema's own conversions come first.
        return Effect.catchAll(accept(sent), (problems) => {
          const coerced = coerce(sent, jsonSchema)
          return isDeepStrictEqual(coerced, sent) ? Effect.fail(problems) : accept(coerced)
        })
      },
    }
  } catch (cause) {
    throw new InvalidInput({ message: `${what} is not a usable schema: ${messageOf(cause)}`, cause })
  }
}

const isStandard = (schema: InputSchema): schema is StandardSchemaV1 => "~standard" in schema

/** Whether a schema can both check a value and be shown to the model. */
const isComplete = (schema: InputSchema, shown: JsonObject | undefined): boolean =>
  isStandard(schema) &&
  "validate" in schema["~standard"] &&
  (shown !== undefined || "jsonSchema" in schema["~standard"])

const describe = (schema: InputSchema, what: string): unknown => {
  if (Schema.isSchema(schema)) return describeEffect(schema)
  if (!isStandard(schema)) return schema

  const { jsonSchema }: Partial<StandardJSONSchemaV1.Props> = schema["~standard"]
  if (jsonSchema) return jsonSchema.input({ target: "draft-2020-12" })
  process.emitWarning(`${what} cannot describe itself to the model. Pass jsonSchema beside it.`)
  return {}
}

const describeEffect = (schema: Schema.Schema.Any): unknown => {
  const described = JSONSchema.make(schema, { target: "jsonSchema2020-12" })
  // Effect describes a struct with no fields as "an object or an array".
  return "$id" in described && described.$id === "/schemas/%7B%7D" ? { type: "object", properties: {} } : described
}

const checkerOf = (schema: InputSchema): Check => {
  if (isStandard(schema)) return (value) => schema["~standard"].validate(value)
  if (Schema.isSchema(schema)) return checkerOf(Schema.standardSchemaV1(schema as Schema.Schema.AnyNoContext))

  const validator = new JsonSchemaValidator(toJsonObject(schema, "its JSON Schema"), "2020-12", false)
  return (value) => {
    const { valid, errors } = validator.validate(value)
    return valid ? { value } : { issues: innermost(errors) }
  }
}

/** The validator also reports each ancestor of a fault, which tells a reader nothing more. */
const innermost = (errors: ReadonlyArray<OutputUnit>): ReadonlyArray<StandardSchemaV1.Issue> =>
  errors
    .filter(({ keyword }) => !["properties", "items", "$ref", "false"].includes(keyword))
    .map(({ error, instanceLocation }) => ({ message: error, path: instanceLocation.split("/").slice(1) }))

const validate = <A>(check: Check, value: unknown): Effect.Effect<A, string> =>
  Effect.try(() => check(value)).pipe(
    Effect.flatMap((result) => (result instanceof Promise ? Effect.tryPromise(() => result) : Effect.succeed(result))),
    Effect.mapError(({ error }) => messageOf(error)),
    Effect.flatMap((result) =>
      result.issues
        ? Effect.fail(result.issues.slice(0, MAX_PROBLEMS).map(explain).join("; "))
        : Effect.succeed(result.value as A),
    ),
  )

const explain = ({ path = [], message }: StandardSchemaV1.Issue): string => {
  const place = path.map((part) => String(typeof part === "object" ? part.key : part)).join(".")
  return place === "" ? message : `${place}: ${message}`
}
