// Only `tsc -p bench` checks this file, once the peer is installed.
import assert from "node:assert/strict"
import { BACKGROUND_CONTEXT as context } from "@earendil-works/chord/context"
import type { Message, ProviderStreams } from "@earendil-works/pi-ai"
import { anthropicMessagesApi } from "@earendil-works/pi-ai/api/anthropic-messages.lazy"
import { createModels, createProvider } from "@earendil-works/pi-ai/models"
import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai/providers/faux"
import { createAssistantMessageEventStream } from "@earendil-works/pi-ai/utils/event-stream"
import { AssistantEntry, createRegistry, defineExtension, defineTool, Harness } from "@earendil-works/pi-durable"
import { NodeExecutionEnv } from "@earendil-works/pi-durable/env/node"
import { openNodeSqliteStorage } from "@earendil-works/pi-durable/storage/sqlite/node"
import { CodingTools } from "@earendil-works/pi-durable/tools"
import type { Contender, Setup } from "../probe/host.ts"
import { ANSWER, PROMPT, REMOTE, resultOf, type Script, SYSTEM, TOOL } from "../probe/script.ts"

const PROVIDER = "bench"

/** Replies at once. This costs less than pi's own fake provider, which counts the tokens of each request. */
const scripted = (script: Script): ProviderStreams => {
  const stream: ProviderStreams["stream"] = (_, { messages }) => {
    const last = messages.findLast((message) => message.role === "toolResult")
    const step = last ? Number(last.toolCallId) + 1 : 0
    const input = script.inputAt(step)
    const reason = input ? "toolUse" : "stop"
    const name = script.work === "plain" ? TOOL.name : script.work
    const content = input ? fauxToolCall(name, input, { id: String(step) }) : ANSWER

    const events = createAssistantMessageEventStream()
    events.push({ type: "done", reason, message: fauxAssistantMessage(content, { stopReason: reason }) })
    return events
  }
  return { stream, streamSimple: stream }
}

const modelsOf = ({ script, remote }: Setup): ReturnType<typeof createModels> => {
  const { id, apiKey, maxTokens, contextWindow } = REMOTE
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }
  const model = { id, name: id, provider: PROVIDER, maxTokens, contextWindow, cost, reasoning: false }

  const models = createModels()
  models.setProvider(
    createProvider({
      id: PROVIDER,
      auth: { apiKey: { name: PROVIDER, resolve: async () => ({ auth: { apiKey } }) } },
      models: [{ ...model, api: "anthropic-messages", baseUrl: remote?.url ?? "", input: ["text"] }],
      api: remote ? anthropicMessagesApi() : scripted(script),
    }),
  )
  return models
}

const work = defineTool({
  name: TOOL.name,
  description: TOOL.description,
  parameters: TOOL.schema,
  execute: async (input) => ({ output: [{ type: "text", text: resultOf((input as { n: number }).n) }] }),
})

const textOf = (message: Message | undefined): string => {
  const [block] = message?.content ?? []
  return typeof block === "object" && block.type === "text" ? block.text : ""
}

/** pi-durable's `Harness` on its SQLite storage, with its default settings. */
export const contender: Contender = async (setup) => {
  const isPlain = setup.script.work === "plain"
  const registry = createRegistry()
  registry.install(isPlain ? defineExtension({ name: TOOL.name, tools: [work] }) : CodingTools)

  const env = new NodeExecutionEnv({ cwd: setup.workspace })
  const options = { models: modelsOf(setup), registry, ...(!isPlain && { env: () => env }) }
  const harness = await Harness.open(await openNodeSqliteStorage(setup.db), options, context)
  const agent = { model: { provider: PROVIDER, modelId: REMOTE.id }, instructions: SYSTEM }

  return {
    open: async () => {
      const conversation = await harness.createConversation({ ownership: { kind: "ownerless" }, agent }, context)
      return {
        turn: async () => {
          const settled = await (await conversation.submit({ type: "input", content: PROMPT }, context)).wait(context)
          assert(settled.status === "done" && settled.type === "input", JSON.stringify(settled))
          const answer = await conversation.commit((tx) => tx.entry(AssistantEntry, settled.answer), context)
          return textOf(answer?.model?.[0])
        },
        results: async () =>
          (await conversation.context(context)).messages.filter(({ role }) => role === "toolResult").map(textOf),
      }
    },
    close: () => harness.close(context),
  }
}
