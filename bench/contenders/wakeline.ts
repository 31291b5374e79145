import assert from "node:assert/strict"
import { anthropic, createRuntime, type Extension, type Model, type Receipt, textOf, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import type { Contender, Setup } from "../probe/host.ts"
import { ANSWER, PROMPT, REMOTE, SYSTEM, TOOL } from "../probe/script.ts"

const modelOf = ({ script, url, contextWindow }: Setup): Model =>
  url
    ? anthropic({ baseURL: url, apiKey: REMOTE.apiKey, model: REMOTE.id, maxTokens: REMOTE.maxTokens })
    : scriptedModel(
        async ({ purpose, step }) => {
          if (purpose === "summary") return "Some of the work is done."
          const input = await script.reply(step)
          return input ? { calls: [{ name: TOOL.name, input }] } : ANSWER
        },
        { contextWindow },
      )

const answerOf = async (receipt: Receipt): Promise<string> => {
  const { reason, text, error } = await receipt.result()
  assert.equal(reason, "completed", error)
  return text
}

/** The built package, through its Promise API. */
export const wakeline: Contender = async (setup) => {
  const work = tool({
    name: TOOL.name,
    description: TOOL.description,
    input: TOOL.schema,
    run: ({ n }) => setup.script.work(Number(n)),
  })
  const options = { system: SYSTEM, tools: [work] }

  const onUnload = new Map<string, () => void>()
  const reportUnload: Extension = (ctx) => ctx.onClose(() => onUnload.get(ctx.agent.id)?.())

  const runtime = await createRuntime({
    db: setup.db,
    durability: setup.durability,
    model: modelOf(setup),
    agents: { visited: { ...options, use: [reportUnload] } },
    unloadMs: 1,
  })

  return {
    open: async (id) => {
      const agent = await runtime.agent({ id, ...options })
      return {
        turn: async () => answerOf(await agent.followup(PROMPT)),
        results: async () =>
          (await agent.transcript()).filter(({ role }) => role === "tool").map(({ content }) => textOf(content)),
        inject: async (text) => assert.equal((await agent.inject(text)).outcome, "queued"),
      }
    },
    visit: async (id) => {
      const unloaded = new Promise<void>((resolve) => onUnload.set(id, resolve))
      const answer = await answerOf(await runtime.send(id, "followup", PROMPT, { definition: "visited" }))
      await unloaded
      onUnload.delete(id)
      return answer
    },
    replay: async (id) => (await runtime.replay(id)).requests,
    countEvents: async (id) => (await runtime.session(id)).seq,
    close: () => runtime.close(),
  }
}
