// A server's resources, as two more of its tools.
import type { CallToolResult, Client, RequestOptions } from "@modelcontextprotocol/client"

/** A tool that this client provides for a server, in the form of the server's own. */
export interface ResourceTool {
  readonly name: string
  readonly description: string
  readonly inputSchema: object
  readonly annotations: { readonly readOnlyHint: true }
  readonly send: (client: Client, input: Record<string, unknown>, options: RequestOptions) => Promise<CallToolResult>
}

const list: ResourceTool = {
  name: "list_resources",
  description: "Lists this server's resources, such as files and records, and the URI templates for others.",
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
  send: async (client, _input, options) => {
    const { resources } = await client.listResources(undefined, options)
    // Many servers with resources do not know this method.
    const templates = await client.listResourceTemplates(undefined, options).catch(() => undefined)
    const lines = [...resources, ...(templates?.resourceTemplates ?? [])].map((entry) => {
      const address = "uri" in entry ? entry.uri : entry.uriTemplate
      return `${address}: ${[entry.name, entry.description].filter(Boolean).join(". ")}`
    })
    return { content: [{ type: "text", text: lines.join("\n") || "It has no resources." }] }
  },
}

const read: ResourceTool = {
  name: "read_resource",
  description: "Reads one of this server's resources: one that it lists or links to, or a URI template filled in.",
  inputSchema: { type: "object", properties: { uri: { type: "string" } }, required: ["uri"] },
  annotations: { readOnlyHint: true },
  send: async (client, { uri }, options) => {
    if (typeof uri !== "string") return { content: [{ type: "text", text: 'Give the "uri" to read.' }], isError: true }
    const { contents } = await client.readResource({ uri }, options)
    return { content: contents.map((resource) => ({ type: "resource", resource })) }
  },
}

/** The tools for a server that has resources. */
export const RESOURCE_TOOLS: ReadonlyArray<ResourceTool> = [list, read]
