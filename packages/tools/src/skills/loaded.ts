// The skills that an agent has loaded, which come back word for word after a compaction.
import * as Effect from "effect/Effect"
import type { Agent, AgentContext, Memory, WakelineError } from "wakeline/effect"
import { roomIn } from "../context.ts"

/** What the skills that come back share. */
const MAX_CHARS = 100_000

interface Loaded {
  readonly body: string
  /** Where the log was when it was loaded. */
  readonly seq: number
}

const loadedBy = (agent: Agent): Memory<Loaded> => agent.ctx.memory("skills")

/** Logs that the agent has been given this skill. */
export const keepLoaded = (agent: Agent, name: string, body: string): Effect.Effect<void, WakelineError> =>
  Effect.flatMap(agent.status(), ({ seq }) => loadedBy(agent).set({ [name]: { body, seq } }))

/** Shows the loaded skills again. The latest come first, and one that does not fit is only named. */
export const showLoaded = ({ agent, context }: AgentContext): void => {
  context({
    name: "loaded-skills",
    afterCompaction: true,
    render: () =>
      Effect.map(roomIn(agent, MAX_CHARS), (most) => {
        let room = most
        const latestFirst = loadedBy(agent)
          .entries()
          .toSorted(([, a], [, b]) => b.seq - a.seq)
        const texts = latestFirst.map(([name, { body }]) => {
          if (body.length > room) return `You loaded the skill "${name}" earlier. Load it again if you still need it.`
          room -= body.length
          return `The skill "${name}", which you loaded earlier:\n${body}`
        })
        return texts.join("\n\n") || undefined
      }),
  })
}
