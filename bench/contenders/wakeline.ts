import assert from "node:assert/strict"
import { type AgentOptions, anthropic, createRuntime, type Model, openai, textOf, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import type { Contender, Setup } from "../probe/host.ts"
import { ANSWER, PROMPT, REMOTE, resultOf, SYSTEM, TOOL } from "../probe/script.ts"

const TOOL_NAMES = { plain: TOOL.name, read: "read_file", bash: "bash", sandboxed: "bash" }

const modelOf = ({ script, remote }: Setup): Model => {
  if (!remote) {
    return scriptedModel(({ step }) => {
      const input = script.inputAt(step)
      return input ? { calls: [{ name: TOOL_NAMES[script.work], input }] } : ANSWER
    })
  }
  const { id: model, ...settings } = REMOTE
  const options = { ...settings, model, baseURL: remote.url }
  return remote.dialect === "messages" ? anthropic(options) : openai({ ...options, api: remote.dialect })
}

const toolsOf = async ({ script: { work }, workspace }: Setup): Promise<AgentOptions> => {
  if (work === "plain") {
    const { name, description, schema } = TOOL
    return { tools: [tool({ name, description, input: schema, run: ({ n }) => resultOf(Number(n)) })] }
  }
  const { codingTools } = await import("wakeline/tools")
  return { use: [codingTools({ cwd: workspace })], permissions: work === "sandboxed" ? "workspace" : "full" }
}

/** The built package, through its Promise API. */
export const contender: Contender = async (setup) => {
  const runtime = await createRuntime({ db: setup.db, durability: "process", model: modelOf(setup) })
  const tools = await toolsOf(setup)

  return {
    open: async () => {
      const agent = await runtime.agent({ system: SYSTEM, ...tools })
      return {
        turn: async () => {
          const { reason, text, error } = await (await agent.followup(PROMPT)).result()
          assert.equal(reason, "completed", error)
          return text
        },
        results: async () =>
          (await agent.transcript()).filter(({ role }) => role === "tool").map(({ content }) => textOf(content)),
      }
    },
    close: () => runtime.close(),
  }
}
