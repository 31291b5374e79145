import * as Effect from "effect/Effect"
import type { Agent, WakelineError } from "wakeline/effect"
import { hashOf } from "./files/seen.ts"

/** Tells the user of a problem, as a `warning` event in the root's log. The same text is logged once a session. */
export const warnOnce = (agent: Agent, text: string): Effect.Effect<void, WakelineError> =>
  Effect.suspend(() => {
    if (agent.parent) return warnOnce(agent.parent, text)

    const warned = agent.ctx.memory<true>("warned")
    const key = hashOf(Buffer.from(text))
    if (warned.get(key)) return Effect.void
    // At once, so that children that meet the same problem together do not each report it.
    return Effect.all([agent.ctx.emit("warning", { text }), warned.set({ [key]: true })], {
      concurrency: "unbounded",
      discard: true,
    })
  })
