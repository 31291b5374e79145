import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { z } from "zod"
import { compile } from "../src/api/schema.ts"

const outcome = (schema, sent, shown?) =>
  Effect.runSync(
    compile(schema, "The input", shown)
      .validateArguments(sent)
      .pipe(Effect.match({ onSuccess: ({ input }) => input, onFailure: () => "refused" })),
  )

test.each([
  [z.number(), "2", 2],
  [z.boolean(), "false", false],
  [z.literal([1, 2]), "2", 2],
  [z.number().nullable(), "2.5", 2.5],
  [z.number().default(7), null, 7],
  [z.array(z.object({ n: z.int(), m: z.int().optional() })), '[{"n":"1","m":null}]', [{ n: 1 }]],
  [z.record(z.string(), z.int().meta({ id: "Count" })), { a: "1" }, { a: 1 }],
  [z.string(), "2", "2"],
  [z.union([z.number(), z.string()]), "2", "2"],
  [z.number().nullish(), null, null],
])("a slip is corrected where the schema leaves no doubt (%#)", (value, sent, taken) => {
  const schema = z.object({ value, other: z.string().optional() })
  expect(outcome(schema, { value: sent, other: null })).toEqual({ value: taken })
})

test.each([
  [z.number(), ""],
  [z.number(), "0x10"],
  [z.number(), "12345678901234567890"],
  [z.number(), null],
  [z.int(), "2.5"],
  [z.boolean(), "no"],
  [z.string(), 2],
  [z.array(z.string()), "a"],
])("a value that would take a guess is refused (%#)", (value, sent) => {
  expect(outcome(z.object({ value }), { value: sent })).toBe("refused")
})

test("a schema's own conversion gets what the model sent", () => {
  const schema = z.object({ value: z.preprocess((sent) => sent === "true", z.boolean()) })
  expect(outcome(schema, { value: "true" })).toEqual({ value: true })
})

test("arguments that only a server checks are corrected by the schema that the model was shown", () => {
  const shown = { type: "object", properties: { n: { type: "integer" }, id: { type: "string" } } }
  expect(outcome({ type: "object" }, { n: "2", id: "3" }, shown)).toEqual({ n: 2, id: "3" })
})
