// An ACP agent built on the SDK alone. It has no model: a word in the prompt's last line picks a script.
import { appendFileSync, writeFileSync } from "node:fs"
import { Readable, Writable } from "node:stream"
import * as acp from "@agentclientprotocol/sdk"

const has = (flag) => process.argv.includes(flag)
writeFileSync("agent.pid", `${process.pid}\n`)
// It stays when its input ends, as a careless agent would.
setInterval(() => {}, 1000)

const modes = {
  currentModeId: has("--plan") ? "plan" : "auto",
  availableModes: ["auto", "default", "plan"].map((id) => ({ id, name: id })),
}

let release = () => {}
const held = () =>
  new Promise((resolve) => {
    release = resolve
  })

const prompt = async ({ params: { sessionId, prompt }, client }) => {
  const text = prompt[0].text
  const update = (update) => client.notify("session/update", { sessionId, update })
  const say = (text) => update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } })
  const [, script, argument] = [...text.matchAll(/\b(WORK|HOLD|ASK|ENV|CRASH|TIRE|ECHO|MODE|RUN)\b ?(.*)/g)].at(-1)
  appendFileSync("prompts", `${script}\n`)

  if (script === "WORK") {
    for (const word of ["Let me ", "look."]) await say(word)
    await update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Read the notes", kind: "read" })
    const content = [{ type: "content", content: { type: "text", text: "three lines" } }]
    await update({ sessionUpdate: "tool_call_update", toolCallId: "1", status: "completed", content })
    for (const word of ["All ", "is ", "well."]) say(word)
  }
  if (script === "RUN") {
    await update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Terminal", kind: "execute", rawInput: {} })
    await update({ sessionUpdate: "tool_call_update", toolCallId: "1", rawInput: { command: "make" } })
    const options = [{ optionId: "no", name: "No", kind: "reject_once" }]
    await client.request("session/request_permission", { sessionId, toolCall: { toolCallId: "1" }, options })
    return { stopReason: "cancelled" }
  }
  if (script === "MODE") await say(modes.currentModeId)
  if (script === "HOLD") {
    const waiting = held()
    await update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Wait" })
    const heard = await waiting
    if (heard === undefined) return { stopReason: "cancelled" }
    await say(`heard ${heard}`)
  }
  if (script === "ASK") {
    const options = ["allow_always", "allow_once", "reject_once"].map((kind) => ({ optionId: kind, name: kind, kind }))
    for (const [index, call] of JSON.parse(argument).entries()) {
      const toolCall = { toolCallId: `${index}` }
      await update({ sessionUpdate: "tool_call", title: call.kind, ...toolCall, ...call })
      const { outcome } = await client.request("session/request_permission", { sessionId, toolCall, options })
      appendFileSync("answers", `${outcome.optionId}\n`)
    }
  }
  if (script === "CRASH") process.stderr.write("out of luck\n", () => process.exit(3))
  if (script === "CRASH") await held()
  if (script === "ENV") await say(`${process.env.ANTHROPIC_API_KEY} ${process.env.OPENAI_API_KEY}`)
  if (script === "ECHO") await say(`${sessionId}: ${text}`)
  return { stopReason: script === "TIRE" ? "max_tokens" : "end_turn" }
}

process.on("SIGUSR2", () => release("a signal"))

acp
  .agent({ name: "sdk-agent" })
  .onRequest("initialize", () => ({
    protocolVersion: acp.PROTOCOL_VERSION,
    agentCapabilities: { loadSession: has("--load") },
    _meta: { steering: { supported: has("--steer") } },
  }))
  .onRequest("session/new", () => ({ sessionId: `s${process.pid}`, modes }))
  .onRequest("session/load", () => ({ modes }))
  .onRequest("session/set_mode", ({ params }) => {
    modes.currentModeId = params.modeId
    return {}
  })
  .onRequest("session/prompt", prompt)
  .onRequest(
    "_session/steering",
    (params) => params,
    ({ params }) => {
      release(params.prompt[0].text)
      return { outcome: "injected" }
    },
  )
  .onNotification("session/cancel", () => {
    appendFileSync("prompts", "cancel\n")
    release()
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)))
