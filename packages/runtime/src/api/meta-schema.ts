// A provider refuses every request that offers a schema which is invalid under draft 2020-12.
import { type Schema, Validator } from "@cfworker/json-schema"
import type { JsonObject } from "../log/content.ts"

const SCHEMA: Schema = { $ref: "#" }
const TYPE: Schema = { enum: ["object", "array", "string", "number", "integer", "boolean", "null"] }
const NAMES: Schema = { type: "array", items: { type: "string" }, uniqueItems: true }

/** What the draft allows as the value of each keyword. It allows any value for other words. */
const KEYWORDS: Readonly<Record<string, Schema>> = {
  type: { anyOf: [TYPE, { type: "array", items: TYPE, minItems: 1, uniqueItems: true }] },
  "$id $ref title description format pattern": { type: "string" },
  "enum examples": { type: "array" },
  required: NAMES,
  dependentRequired: { type: "object", additionalProperties: NAMES },
  "uniqueItems deprecated readOnly writeOnly": { type: "boolean" },
  "minimum maximum exclusiveMinimum exclusiveMaximum": { type: "number" },
  multipleOf: { type: "number", exclusiveMinimum: 0 },
  "minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties": {
    type: "integer",
    minimum: 0,
  },
  "items contains additionalProperties propertyNames unevaluatedItems unevaluatedProperties not if then else": SCHEMA,
  "allOf anyOf oneOf prefixItems": { type: "array", items: SCHEMA, minItems: 1 },
  "properties patternProperties dependentSchemas $defs definitions": { type: "object", additionalProperties: SCHEMA },
}

const rules = Object.entries(KEYWORDS).flatMap(([names, rule]) => names.split(" ").map((name) => [name, rule]))
const validator = new Validator({ type: ["object", "boolean"], properties: Object.fromEntries(rules) }, "2020-12")

/** Throws for an invalid JSON Schema, and names the place. */
export const checkJsonSchema = (schema: JsonObject): void => {
  // The validator reports each ancestor of a fault before the fault.
  const fault = validator.validate(schema).errors.at(-1)
  if (fault === undefined) return

  const place = decodeURI(fault.instanceLocation).split("/").slice(1).join(".")
  throw new Error(`correct its ${place} for JSON Schema 2020-12. ${fault.error}`)
}
