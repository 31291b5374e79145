import { AIMessage, type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages"
import { type StructuredToolInterface, tool } from "@langchain/core/tools"
import { END, MessagesDeltaValue, MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph"
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt"
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite"
import Database from "better-sqlite3"
import { z } from "zod"
import { type Contender, SYNCHRONOUS } from "../probe/host.ts"
import { ANSWER, PROMPT, REMOTE, type Script, SYSTEM, TOOL } from "../probe/script.ts"

type Ask = (messages: ReadonlyArray<BaseMessage>) => Promise<BaseMessage>

/** A plain function, which costs less than any of LangChain's fake chat models. */
const scripted =
  (script: Script): Ask =>
  async (messages) => {
    const step = (messages.length - 1) / 2
    const args = await script.reply(step)
    return new AIMessage(args ? { content: "", tool_calls: [{ id: `call_${step}`, name: TOOL.name, args }] } : ANSWER)
  }

const remote = async (url: string, work: StructuredToolInterface): Promise<Ask> => {
  const { ChatAnthropic } = await import("@langchain/anthropic")
  const { id, apiKey, maxTokens } = REMOTE
  const model = new ChatAnthropic({ model: id, apiKey, maxTokens, anthropicApiUrl: url, streaming: true }).bindTools([
    work,
  ])
  return (messages) => model.invoke([new SystemMessage(SYSTEM), ...messages])
}

const langgraph =
  (channel: typeof MessagesValue | typeof MessagesDeltaValue): Contender =>
  async ({ db: file, durability, script, url }) => {
    const db = new Database(file)
    db.pragma("journal_mode = WAL")
    db.pragma(`synchronous = ${SYNCHRONOUS[durability]}`)

    const { name, description } = TOOL
    const work = tool(({ n }) => script.work(n), { name, description, schema: z.object({ n: z.number() }) })
    const ask = url ? await remote(url, work) : scripted(script)

    const graph = new StateGraph(new StateSchema({ messages: channel }))
      .addNode("model", async ({ messages }) => ({ messages: [await ask(messages)] }))
      .addNode("tools", new ToolNode([work]))
      .addEdge(START, "model")
      .addConditionalEdges("model", toolsCondition, ["tools", END])
      .addEdge("tools", "model")
      .compile({ checkpointer: new SqliteSaver(db) })

    return {
      open: async (id) => {
        const config = { configurable: { thread_id: id }, recursionLimit: 2 * script.steps + 1 }
        return {
          turn: async () =>
            (await graph.invoke({ messages: [new HumanMessage(PROMPT)] }, config)).messages.at(-1)?.text,
          results: async () => {
            const messages: ReadonlyArray<BaseMessage> = (await graph.getState(config)).values.messages
            return messages.filter(({ type }) => type === "tool").map(({ content }) => content)
          },
        }
      },
      close: async () => void db.close(),
    }
  }

/** LangGraph as it comes, where each checkpoint holds the whole history. */
export const standard: Contender = langgraph(MessagesValue)

/** LangGraph at its best for long threads, where a checkpoint holds what is new. */
export const delta: Contender = langgraph(MessagesDeltaValue)
