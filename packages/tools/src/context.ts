// Helpers for the text that extensions add to an agent's context.
import * as Effect from "effect/Effect"
import type { Agent } from "wakeline/effect"

/** Renders once in each of the agent's turns, for text that takes many files to make and seldom changes. */
export const oncePerTurn = <A, E>(agent: Agent, render: Effect.Effect<A, E>): (() => Effect.Effect<A, E>) => {
  let last: { readonly turn: number; readonly value: A } | undefined

  return Effect.fnUntraced(function* (): Effect.fn.Return<A, E> {
    const { turn } = yield* agent.status()
    if (last?.turn !== turn) last = { turn, value: yield* render }
    return last.value
  })
}

/** How many characters of one text the agent has room for: `most`, or what takes a sixth of a small window's tokens. */
export const roomIn = (agent: Agent, most: number): Effect.Effect<number> =>
  Effect.map(agent.status(), ({ context }) => Math.min(most, Math.floor(context.window / 2)))
