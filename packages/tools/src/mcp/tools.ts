// A server's listing as the agent's tools.
import type { Progress } from "@modelcontextprotocol/client"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { type Agent, type JsonObject, type Tool, type ToolCall, type ToolResult, tool } from "wakeline/effect"
import { ToolError } from "../tool-error.ts"
import { covers } from "./config.ts"
import { toolName } from "./names.ts"
import { RESOURCE_TOOLS } from "./resources.ts"
import { showInput } from "./schema.ts"
import type { Server } from "./server.ts"

/** The most of a description, or of a server's instructions, that the model is shown. */
export const MAX_PROSE_CHARS = 10_000
const MAX_SCHEMA_CHARS = 100_000

/** A server's tool, and its parts for a call that is made through another. */
export interface Offered {
  readonly tool: Tool
  readonly approval: (input: JsonObject, agent: Agent) => boolean | string
  readonly run: (input: JsonObject, call: ToolCall) => Effect.Effect<ToolResult, ToolError>
}

interface Listed {
  readonly name: string
  readonly description?: unknown
  readonly inputSchema?: unknown
  readonly annotations?: unknown
  readonly execution?: unknown
}

const isListed = (entry: unknown): entry is Listed =>
  Predicate.hasProperty(entry, "name") && typeof entry.name === "string" && entry.name !== ""

const fieldOf = (holder: unknown, key: string): unknown =>
  Predicate.hasProperty(holder, key) ? holder[key] : undefined

const describeProgress = ({ progress, total, message }: Progress): string =>
  `${total === undefined ? progress : `${progress}/${total}`}${message ? ` ${message}` : ""}\n`

const toTool = ({ config, call }: Server, listed: Listed): Offered => {
  const { name, description, inputSchema } = listed
  if (fieldOf(listed.execution, "taskSupport") === "required") throw new Error("it runs only as an MCP task")

  const { schema, restore } = showInput(inputSchema)
  const json = JSON.stringify(schema)
  if (json.length > MAX_SCHEMA_CHARS) throw new Error(`its schema is over ${MAX_SCHEMA_CHARS} characters`)

  const onlyReads = fieldOf(listed.annotations, "readOnlyHint") === true
  const refusal = `This agent is read-only, and the server does not mark ${name} as only reading. Say what you need.`
  const question = (input: JsonObject): string =>
    `Call ${name} on the MCP server "${config.name}"?\n${JSON.stringify(input)}`

  const approval: Offered["approval"] = (input, { permissions }) => {
    const mayAsk = permissions === "workspace" || (permissions === "read-only" && onlyReads)
    return mayAsk && covers(config.ask, name) && question(input)
  }
  const run: Offered["run"] = (input, { agent, progress, ask }) =>
    agent.permissions === "read-only" && !onlyReads
      ? Effect.fail(new ToolError(refusal))
      : call({
          name,
          arguments: restore(input),
          inputSchema: Predicate.isRecord(inputSchema) ? inputSchema : {},
          resourceTool: RESOURCE_TOOLS.find((provided) => provided === listed),
          onProgress: (update) => progress(config.redact(describeProgress(update))),
          ask: ({ text, options }) => ask({ text: config.redact(text), options: options?.map(config.redact) }),
        })

  return {
    approval,
    run,
    tool: tool({
      name: toolName(config.name, name),
      description: config.redact(Predicate.isString(description) ? description : name).slice(0, MAX_PROSE_CHARS),
      input: { type: "object" },
      jsonSchema: JSON.parse(json),
      concurrent: onlyReads,
      writes: !onlyReads,
      approval,
      run,
    }),
  }
}

/** What is wrong with a listing, each a clause, and the tools that can be offered all the same. */
export const toolsOf = (server: Server, listing: ReadonlyArray<unknown>): readonly [Array<string>, Array<Offered>] => {
  const { tools: wanted, ask } = server.config
  const named = listing.filter(isListed)
  const seen = new Set<string>()

  const offer = (listed: Listed): Offered => {
    const offered = toTool(server, listed)
    if (seen.has(offered.tool.name)) throw new Error("another has its name")
    seen.add(offered.tool.name)
    return offered
  }
  const [unusable, tools] = Arr.partitionMap(
    named.filter(({ name }) => covers(wanted, name)),
    (listed) =>
      Either.try({
        try: () => offer(listed),
        catch: (error) => `has a tool "${listed.name}" that is left out: ${fieldOf(error, "message")}`,
      }),
  )

  const nameless = named.length < listing.length ? ["has a tool that is left out: it has no name"] : []
  const unknown = Arr.difference(Arr.union(wanted, ask), ["*", ...named.map(({ name }) => name)])
  const misspelt = unknown.map((name) => `has no tool "${name}", which its "tools" or "ask" names`)
  return [[...nameless, ...unusable, ...misspelt], tools]
}
