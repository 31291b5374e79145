import assert from "node:assert/strict"
import { Agent, type AgentMessage, type AgentTool, type StreamFn } from "@mariozechner/pi-agent-core"
import { type AssistantMessage, createAssistantMessageEventStream, getModel, Type } from "@mariozechner/pi-ai"
import type { Contender } from "../probe/host.ts"
import { ANSWER, PROMPT, REMOTE, type Script, SYSTEM, TOOL } from "../probe/script.ts"

const parameters = Type.Object({ n: Type.Number() })
const nothing = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }
const usage = { ...nothing, totalTokens: 0, cost: { ...nothing, total: 0 } }

const scripted =
  (script: Script): StreamFn =>
  async ({ api, provider, id }, { messages }) => {
    const step = (messages.length - 1) / 2
    const input = await script.reply(step)
    const reason = input ? "toolUse" : "stop"
    const message: AssistantMessage = {
      role: "assistant",
      content: [
        input
          ? { type: "toolCall", id: `call_${step}`, name: TOOL.name, arguments: input }
          : { type: "text", text: ANSWER },
      ],
      api,
      provider,
      model: id,
      usage,
      stopReason: reason,
      timestamp: Date.now(),
    }

    const stream = createAssistantMessageEventStream()
    stream.push({ type: "done", reason, message })
    return stream
  }

const textOf = (message: AgentMessage | undefined): string | undefined => {
  const [block] = message?.content ?? []
  return typeof block === "object" && block.type === "text" ? block.text : undefined
}

/** pi's `Agent`, which keeps everything in memory. */
export const pi: Contender = async ({ script, url }) => {
  const work: AgentTool<typeof parameters> = {
    name: TOOL.name,
    label: TOOL.name,
    description: TOOL.description,
    parameters,
    execute: async (_, { n }) => ({ content: [{ type: "text", text: script.work(n) }], details: undefined }),
  }
  const model = { ...getModel("anthropic", REMOTE.id), baseUrl: url ?? "", maxTokens: REMOTE.maxTokens }
  const options: ConstructorParameters<typeof Agent>[0] = {
    initialState: { systemPrompt: SYSTEM, model, tools: [work] },
    // The default filters the whole history at each step, for custom messages that this agent never has.
    convertToLlm: (messages) => messages,
    ...(url ? { getApiKey: () => REMOTE.apiKey } : { streamFn: scripted(script) }),
  }

  return {
    open: async () => {
      const agent = new Agent(options)
      return {
        turn: async () => {
          await agent.prompt(PROMPT)
          assert.ifError(agent.state.errorMessage)
          return textOf(agent.state.messages.at(-1))
        },
        results: async () => agent.state.messages.filter(({ role }) => role === "toolResult").map(textOf),
      }
    },
    close: async () => {},
  }
}
