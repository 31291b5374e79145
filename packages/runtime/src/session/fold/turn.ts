// How a turn begins and ends, and what the runtime and extensions add to it.
import * as HashMap from "effect/HashMap"
import { toBlocks } from "../../log/content.ts"
import type { Draft } from "../../log/events.ts"
import { remember } from "../memory.ts"
import { newTurn, ready } from "../state.ts"
import { framed } from "../transcript.ts"
import { noUsage } from "../usage.ts"
import { closeCalls } from "./calls.ts"
import { say } from "./messages.ts"
import type { Next } from "./next.ts"

export const startTurn = (state: Next, { turn }: Draft<"turn.started">): void => {
  state.turns = turn
  state.turn = newTurn(state.seq)
  state.spent = noUsage
  state.summaries = 0
}

export const endTurn = (state: Next, { reason }: Draft<"turn.ended">): void => {
  closeCalls(state)
  for (const [space, key] of state.turn?.memories ?? []) state.memory = remember(state.memory, space, key, undefined)
  state.turn = undefined
  state.phase = ready
  state.cancelling = false
  state.parked ||= reason === "failed"
  state.summaries = 0
}

export const nudge = (state: Next, { cause, text }: Draft<"turn.nudged">): void => {
  say(state, cause === "brief" ? cause : "nudge", framed({ tag: "notice", from: "runtime" }, toBlocks(text)))
  if (state.turn === undefined || cause === "brief") return
  state.turn.nudges += 1
  state.turn.continuing = cause === "truncated"
}

export const project = (state: Next, { name, text }: Draft<"context.projected">): void => {
  say(state, "context", framed({ tag: "context", from: name }, toBlocks(text || "(This no longer applies.)")))
  state.contexts = HashMap.set(state.contexts, name, text)
}

export const setMemory = (state: Next, { space, key, value, until }: Draft<"memory.set">): void => {
  state.memory = remember(state.memory, space, key, value)
  if (state.turn === undefined) return
  const others = state.turn.memories.filter((held) => held[0] !== space || held[1] !== key)
  state.turn.memories = until === "turn" ? [...others, [space, key]] : others
}
