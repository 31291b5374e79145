// The handshake with an ACP agent.
import * as Acp from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import type { AgentContext, WakelineError } from "wakeline/effect"
import { ToolError } from "../tool-error.ts"
import type { Send } from "./connection.ts"

interface Session {
  readonly sessionId: string
  readonly isNew: boolean
  readonly steerable: boolean
}

/** The modes in which an agent asks its client: that of Claude Code and Gemini CLI, and that of Codex. */
const ASKING = ["default", "workspace-write"]
const STRICTER = ["read-only", "plan"]

/** Opens the session that this child had with the agent, or else a new one. */
export const openSession = Effect.fnUntraced(function* (
  ctx: AgentContext,
  send: Send,
  cwd: string,
): Effect.fn.Return<Session, ToolError | WakelineError> {
  const {
    protocolVersion,
    agentCapabilities: can,
    _meta,
  } = yield* send((agent) =>
    agent.request("initialize", { protocolVersion: Acp.PROTOCOL_VERSION, clientCapabilities: {} }),
  )
  if (protocolVersion !== Acp.PROTOCOL_VERSION) {
    return yield* new ToolError(`The agent speaks ACP ${protocolVersion}. Use one that speaks ${Acp.PROTOCOL_VERSION}.`)
  }
  const steerable = Predicate.hasProperty(_meta?.steering, "supported") && _meta.steering.supported === true

  const memory = ctx.memory<string>("acp")
  const earlier = memory.get("session")
  const method = can?.sessionCapabilities?.resume ? "session/resume" : can?.loadSession && "session/load"
  if (earlier !== undefined && method) {
    const restore = send((agent) => agent.request(method, { sessionId: earlier, cwd, mcpServers: [] }))
    const restored = yield* Effect.option(restore)
    if (Option.isSome(restored)) {
      yield* selectAskingMode(send, earlier, restored.value?.modes)
      return { sessionId: earlier, isNew: false, steerable }
    }
  }

  const { sessionId, modes } = yield* send((agent) => agent.request("session/new", { cwd, mcpServers: [] }))
  yield* selectAskingMode(send, sessionId, modes)
  yield* memory.set({ session: sessionId })
  return { sessionId, isNew: true, steerable }
})

/** Claude Code and Codex begin in a mode in which a model of their own grants permissions. */
const selectAskingMode = (
  send: Send,
  sessionId: string,
  modes: Acp.SessionModeState | null | undefined,
): Effect.Effect<unknown, ToolError> => {
  const modeId = ASKING.find((asking) => modes?.availableModes.some(({ id }) => id === asking))
  if (!modes || modeId === undefined || [modeId, ...STRICTER].includes(modes.currentModeId)) return Effect.void
  return send((agent) => agent.request("session/set_mode", { sessionId, modeId }))
}
