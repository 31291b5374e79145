// Two tools that stand for all the servers' tools. Their definitions never change, so the cache holds.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Tool, tool } from "wakeline/effect"
import { ToolError } from "../tool-error.ts"
import { MCP_CALL, MCP_SEARCH } from "./names.ts"
import type { Offered } from "./tools.ts"

const SHARE_OF_WINDOW = 0.1
const CHARS_PER_TOKEN = 4
const MAX_MATCHES = 5

const definitionOf = ({ tool: { name, description, schema } }: Offered): string =>
  JSON.stringify({ name, description, arguments: schema })

/** Whether the definitions would take more than a tenth of a window of this many tokens. */
export const areTooMany = (tools: ReadonlyArray<Offered>, window: number): boolean =>
  tools.reduce((chars, one) => chars + definitionOf(one).length, 0) / CHARS_PER_TOKEN > window * SHARE_OF_WINDOW

/** The best matches first. A word counts for more in a name, and the fewer tools have it. */
const rank = (tools: ReadonlyArray<Offered>, query: string): ReadonlyArray<Offered> => {
  const entries = tools.map((offered) => {
    const name = offered.tool.name.toLowerCase()
    const score = name === query.trim().toLowerCase() ? Number.MAX_SAFE_INTEGER : 0
    return { offered, name, text: `${name} ${offered.tool.description.toLowerCase()}`, score }
  })
  for (const word of new Set(query.toLowerCase().match(/[\p{L}\p{N}]+/gu))) {
    const having = entries.filter(({ text }) => text.includes(word))
    for (const entry of having) entry.score += (entry.name.includes(word) ? 3 : 1) / having.length
  }
  return entries
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ offered }) => offered)
}

const search = (tools: ReadonlyArray<Offered>, query: string): string => {
  const namesOf = (some: ReadonlyArray<Offered>): string => some.map(({ tool }) => tool.name).join(", ")
  const matches = rank(tools, query)
  if (matches.length === 0) return `No tool matches. These exist: ${namesOf(tools)}`

  const others = matches.slice(MAX_MATCHES, MAX_MATCHES * 10)
  const more = others.length > 0 ? [`These match too. Search for a name to see it: ${namesOf(others)}`] : []
  return [...matches.slice(0, MAX_MATCHES).map(definitionOf), ...more].join("\n")
}

// The runtime grants a session's approval to the tool that the model called.
const SESSION = "An approval for the session covers every later call of any MCP tool."

/** The tool that searches `current()` and the one that calls them, under each one's own permissions. */
export const onDemand = (
  servers: ReadonlyArray<string>,
  current: () => ReadonlyArray<Offered>,
): ReadonlyArray<Tool> => {
  const named = (name: string): Offered | undefined => current().find(({ tool }) => tool.name === name)
  const names = (): ReadonlyArray<string> => current().map(({ tool }) => tool.name)
  const searcher = tool({
    name: MCP_SEARCH,
    description: `Finds tools of the MCP servers (${servers.join(", ")}) by keywords or by name, and gives their arguments. Use them with mcp__call.`,
    input: Schema.Struct({ query: Schema.String }),
    concurrent: true,
    idempotent: true,
    writes: false,
    run: ({ query }, { mayReach = () => true }) => {
      const allowed = current().filter(({ tool }) => mayReach(tool.name))
      return Effect.succeed(search(allowed, query))
    },
  })
  const caller = tool({
    name: MCP_CALL,
    description: "Calls a tool that mcp__search has found.",
    input: {
      type: "object",
      properties: { name: { type: "string" }, arguments: { type: "object", additionalProperties: true } },
      required: ["name"],
      additionalProperties: false,
    },
    approval: (input, agent) => {
      const question = named(String(input.name))?.approval(Object(input.arguments), agent) ?? false
      return typeof question === "string" ? `${question}\n${SESSION}` : question
    },
    run: (input, call) =>
      named(String(input.name))?.run(Object(input.arguments), call) ??
      Effect.fail(new ToolError(`There is no tool named ${input.name}. Find its name with mcp__search.`)),
  })

  return [
    { ...searcher, proxy: { names } },
    { ...caller, proxy: { names, target: (input) => ({ name: String(input.name), input: Object(input.arguments) }) } },
  ]
}
