import * as Effect from "effect/Effect"
import type { Agent } from "../api/agent.ts"
import { AgentClosed, type WakelineError } from "../errors.ts"
import { toJson } from "../log/json.ts"
import { Handle } from "./handle.ts"

/** Like `ctx.emit`, but it also works in the finalizer of a task that a close waits for, until the session is released. */
export const emitWhileClosing = (handle: Agent, name: string, data: object): Effect.Effect<void, WakelineError> =>
  Effect.suspend(() => {
    const agent = Handle.live(handle)
    if (!agent.isClosed) return handle.ctx.emit(name, data)
    if (agent.tree.writer.released) return new AgentClosed({ session: agent.id })
    return agent.log({ type: "custom", name, data: toJson(data, "the event's data") })
  })
