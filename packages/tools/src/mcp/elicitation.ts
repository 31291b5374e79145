// A server's form, put to the user as one question for each field.
import { Validator } from "@cfworker/json-schema"
import type { ElicitRequestFormParams, ElicitResult } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import type { ToolCall } from "wakeline/effect"

type Field = ElicitRequestFormParams["requestedSchema"]["properties"][string]
type Value = NonNullable<ElicitResult["content"]>[string]
type Choice = readonly [label: string, value: string | boolean]

const [ACCEPT, DECLINE, SKIP] = ["Accept", "Decline", "Skip"]
const MAX_TRIES = 3

const says = (answer: string, word: string): boolean => answer.trim().toLowerCase() === word.toLowerCase()

const choicesOf = (field: Field): ReadonlyArray<Choice> => {
  if (field.type === "boolean") return Object.entries({ Yes: true, No: false })
  const one = field.type === "array" ? field.items : field
  if ("enum" in one) return one.enum.map((value) => [value, value])
  const titled = "oneOf" in one ? one.oneOf : "anyOf" in one ? one.anyOf : []
  return titled.map((choice) => [choice.title, choice.const])
}

const parse = (field: Field, answer: string): Value => {
  const chosen = (text: string): string | boolean =>
    choicesOf(field).find((choice) => choice.some((word) => says(text, String(word))))?.[1] ?? text.trim()
  if (field.type === "array") return answer.split(",").map((text) => String(chosen(text)))
  const isNumber = (field.type === "number" || field.type === "integer") && Number.isFinite(Number(answer))
  return isNumber ? Number(answer) : chosen(answer)
}

const describe = (name: string, field: Field): string =>
  [
    [field.title ?? name, field.description].filter(Boolean).join(": "),
    field.type === "array" && "(any number, with commas between)",
    field.default !== undefined && `(${SKIP} gives ${field.default})`,
  ]
    .filter(Boolean)
    .join(" ")

/** Asks until the form is filled in or declined. It is cancelled where nobody can be asked. */
export const fillIn = Effect.fnUntraced(function* (
  server: string,
  { message, requestedSchema: { properties, required = [] } }: ElicitRequestFormParams,
  ask: ToolCall["ask"],
): Effect.fn.Return<ElicitResult, unknown> {
  const heading = `The MCP server "${server}" asks: ${message}`
  if (Object.keys(properties).length === 0) {
    const answer = yield* ask({ text: heading, options: [ACCEPT, DECLINE] })
    if (answer === undefined) return { action: "cancel" }
    return [ACCEPT, "yes", "y"].some((word) => says(answer, word))
      ? { action: "accept", content: {} }
      : { action: "decline" }
  }

  const content = new Map<string, Value>()
  for (const [name, field] of Object.entries(properties)) {
    const maySkip = field.default !== undefined || !required.includes(name)
    const options = [...choicesOf(field).map(([label]) => label), ...(maySkip ? [SKIP] : []), DECLINE]

    for (let tries = 0, problem = ""; !content.has(name); tries++) {
      const text = `${heading}\n${problem}${describe(name, field)}`
      const answer = tries < MAX_TRIES ? yield* ask({ text, options }) : undefined
      if (answer === undefined) return { action: "cancel" }
      if (says(answer, DECLINE)) return { action: "decline" }
      // The SDK fills in the defaults.
      if (maySkip && says(answer, SKIP)) break

      const value = parse(field, answer)
      const [error] = new Validator(Object(field)).validate(value).errors
      if (error) problem = `That answer does not fit. ${error.error}\n`
      else content.set(name, value)
    }
  }
  return { action: "accept", content: Object.fromEntries(content) }
})
