// What the extensions that add to the context have in common.
import * as Effect from "effect/Effect"
import type { Agent, AgentContext } from "wakeline/effect"

/** Sets something up for this agent, and for each descendant in its own scope. */
export const forTree = (ctx: AgentContext, setUp: (ctx: AgentContext) => void): void => {
  setUp(ctx)
  ctx.descendants(setUp)
}

/** Renders once in each of the agent's turns, for text that takes many files to make and seldom changes. */
export const oncePerTurn = <A, E>(agent: Agent, render: Effect.Effect<A, E>): (() => Effect.Effect<A, E>) => {
  let last: { readonly turn: number; readonly value: A } | undefined

  return Effect.fnUntraced(function* (): Effect.fn.Return<A, E> {
    const { turn } = yield* agent.status()
    if (last?.turn !== turn) last = { turn, value: yield* render }
    return last.value
  })
}

/** How many characters of one text the agent has room for: `most`, or else about a sixth of a small window. */
export const roomIn = (agent: Agent, most: number): Effect.Effect<number> =>
  Effect.map(agent.status(), ({ context }) => Math.min(most, Math.floor(context.window / 2)))

/** The first `chars` characters, or one fewer where the cut would split a surrogate pair. */
export const headOf = (text: string, chars: number): string =>
  text.slice(0, (text.codePointAt(chars - 1) ?? 0) > 0xffff ? chars - 1 : chars)
