// A host of the real runtime, whose models go through the real SDKs to a server on loopback.
import { onTestFinished } from "vitest"
import { type AgentOptions, anthropic, createRuntime, type Model, openai, type Runtime, tool } from "wakeline"

/** Each API that wakeline speaks, by the name of its dialect. */
export const APIS = ["anthropic", "chat", "responses"] as const
export type Api = (typeof APIS)[number]

/** A model of one API on the server at `url`. */
export const modelAt = (url: string, api: Api, options: { stallTimeoutMs?: number; model?: string } = {}): Model =>
  api === "anthropic"
    ? anthropic({ apiKey: "test-key", baseURL: url, ...options })
    : openai({ apiKey: "test-key", baseURL: `${url}/v1`, model: api === "chat" ? "local" : "gpt-5.6-sol", ...options })

/** A runtime that lasts until the test ends, and the options of a session "s" whose `act` tool notes its calls. */
export const host = async (): Promise<{ runtime: Runtime; session: AgentOptions; acted: Array<unknown> }> => {
  const runtime = await createRuntime({ db: ":memory:" })
  onTestFinished(() => runtime.close())

  const acted: Array<unknown> = []
  const act = tool({
    name: "act",
    description: "Has an effect",
    input: { type: "object" },
    run: (input) => `effect ${acted.push(input)}`,
  })
  return { runtime, session: { id: "s", system: "Be brief", tools: [act] }, acted }
}
