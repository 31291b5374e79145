import Anthropic from "@anthropic-ai/sdk"
import type { Contender } from "../probe/host.ts"
import { PROMPT, REMOTE, SYSTEM, TOOL } from "../probe/script.ts"

const request = {
  model: REMOTE.id,
  max_tokens: REMOTE.maxTokens,
  system: SYSTEM,
  tools: [{ name: TOOL.name, description: TOOL.description, input_schema: TOOL.schema }],
}

/** A plain loop over Anthropic's SDK, which streams each reply and stores nothing. */
export const sdk: Contender = async ({ script, url }) => {
  if (!url) throw new Error("The bare SDK needs the address of the scripted server.")
  const client = new Anthropic({ baseURL: url, apiKey: REMOTE.apiKey })

  return {
    open: async () => {
      const messages: Array<Anthropic.MessageParam> = [{ role: "user", content: PROMPT }]
      const results: Array<string> = []

      return {
        turn: async () => {
          for (;;) {
            const { content } = await client.messages.stream({ ...request, messages }).finalMessage()
            const call = content.find((block) => block.type === "tool_use")
            if (!call) return content.find((block) => block.type === "text")?.text

            const result = script.work((call.input as { n: number }).n)
            results.push(result)
            messages.push(
              { role: "assistant", content },
              { role: "user", content: [{ type: "tool_result", tool_use_id: call.id, content: result }] },
            )
          }
        },
        results: async () => results,
      }
    },
    close: async () => {},
  }
}
