// wakeline is built on Effect 3, and a host may have Effect 4. Their values do not mix, and neither says so clearly.
import { realpathSync } from "node:fs"
import { createRequire } from "node:module"
import { resolve } from "node:path"
import type { StandardSchemaV1 } from "@standard-schema/spec"
import * as Predicate from "effect/Predicate"
import { InvalidInput } from "./errors.ts"

const REMEDY = 'Install effect@3, or use the Promise API from "wakeline" and run your effects with Effect.runPromise.'

/** Throws `InvalidInput` for an effect of Effect 4, which would otherwise pass for a plain value and never run. */
export const notEffect4 = <A>(value: A): A => {
  if (!Predicate.hasProperty(value, "~effect/Effect")) return value
  throw new InvalidInput({ message: `wakeline uses Effect 3, and was given an effect of Effect 4. ${REMEDY}` })
}

const runByEffect4 = (): never => {
  throw new InvalidInput({ message: `wakeline/effect is made with Effect 3, and Effect 4 cannot run it. ${REMEDY}` })
}

/** Gives an effect or a layer the methods that Effect 4 would call on it, to name the mistake. */
export const forEffect3 = <A extends object>(value: A): A =>
  Object.assign(value, { build: runByEffect4, "~effect/Effect/evaluate": runByEffect4 })

/** A Schema of Effect 4. */
export interface Effect4Schema<A = unknown> {
  readonly "~effect/Schema/Schema": unknown
  readonly Type: A
}

export const isEffect4Schema = (value: unknown): value is Effect4Schema =>
  Predicate.hasProperty(value, "~effect/Schema/Schema")

type Converters = Record<"toStandardSchemaV1" | "toStandardJSONSchemaV1", (schema: unknown) => StandardSchemaV1>

/** Only Effect 4 can read its Schemas, so this uses the copy that the host's program imports. */
export const fromEffect4 = (schema: Effect4Schema): StandardSchemaV1 => {
  const { toStandardSchemaV1, toStandardJSONSchemaV1 } = hostConverters() ?? {}
  if (toStandardSchemaV1 && toStandardJSONSchemaV1) return toStandardJSONSchemaV1(toStandardSchemaV1(schema))
  throw new Error(
    "it is a Schema of Effect 4, which cannot be imported from the program's main file. " +
      "Pass Schema.toStandardJSONSchemaV1(Schema.toStandardSchemaV1(schema)).",
  )
}

const hostConverters = (): Partial<Converters> | undefined => {
  const [, main] = process.argv
  try {
    return createRequire(main ? realpathSync(main) : resolve("eval"))("effect/Schema")
  } catch {
    return undefined
  }
}
