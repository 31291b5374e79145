// What becomes of a call of the model's once it is vetted.
import * as Effect from "effect/Effect"
import type { Call } from "../session/state.ts"
import type { Cleared } from "./approval.ts"
import { sendToBackground } from "./background-calls.ts"
import type { LiveAgent } from "./live-agent.ts"
import { vet } from "./vet-call.ts"

/** Gives `false` when it has logged a refusal, an ask or a move to the background instead. */
export const admitCall = (agent: LiveAgent, call: Call): Effect.Effect<Cleared | false> =>
  Effect.map(vet(agent, call, agent.state.header.tools), (verdict) => {
    // One that began in its step, before its tool was made a background one, stays there.
    const leaves = agent.registry.tool(call.block.name)?.background && call.status === "waiting"
    if (leaves && (!("type" in verdict) || verdict.type === "ask.opened")) sendToBackground(agent, call, verdict)
    else if ("type" in verdict) agent.log(verdict)
    else return verdict
    return false
  })
