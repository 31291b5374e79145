// Schemas for tools' arguments. Effect's own `Int` and `NonEmptyString` would show a model a `$ref` and a stray title.
import * as Schema from "effect/Schema"

/** A tool's arguments. Any other is refused, as a call that ran without it might do harm that was not meant. */
export const all = <Fields extends Schema.Struct.Fields>(fields: Fields): Schema.Struct<Fields> =>
  Schema.Struct(fields).annotations({ parseOptions: { onExcessProperty: "error" } })

/** An argument that is text and not empty. */
export const text = (description: string): Schema.Schema<string> =>
  Schema.String.pipe(
    Schema.filter((value) => value !== "" || "must not be empty", { description, jsonSchema: { minLength: 1 } }),
  )

/** An argument that is a whole number, from 1 unless `minimum` says otherwise. */
export const count = (description: string, minimum = 1): Schema.Schema<number> =>
  Schema.Number.pipe(
    Schema.filter(
      (value) => (Number.isInteger(value) && value >= minimum) || `must be a whole number from ${minimum}`,
      {
        jsonSchema: { type: "integer", minimum, description },
      },
    ),
  )

/** An argument that may be left out. Unlike `Schema.optional`, a wrong value gets one complaint and not two. */
export const optional = <A>(schema: Schema.Schema<A>): Schema.optionalWith<Schema.Schema<A>, { exact: true }> =>
  Schema.optionalWith(schema, { exact: true })
