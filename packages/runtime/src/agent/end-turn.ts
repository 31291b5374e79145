import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { compile } from "../api/schema.ts"
import { messageOf } from "../errors.ts"
import { limitReached } from "../session/moves.ts"
import { readOutput } from "../session/output.ts"
import { brief } from "../session/spill.ts"
import { type Ending, isRefused, type State } from "../session/state.ts"
import { switchModel, unusedFallback } from "./header.ts"
import { collectMail } from "./inbox.ts"
import type { LiveAgent } from "./live-agent.ts"

/** Looks for what would keep a turn going: a steer in the mail, a typed result that does not fit, a fallback model. */
export const mayEnd = Effect.fnUntraced(function* (agent: LiveAgent, { reason }: Ending): Effect.fn.Return<boolean> {
  yield* collectMail(agent)

  const problem = reason === "completed" ? yield* outputProblem(agent) : undefined
  if (problem !== undefined) {
    agent.log({ type: "output.rejected", problem: brief(problem) })
    return false
  }

  const fallback = wantsFallback(agent.state) ? unusedFallback(agent) : undefined
  if (fallback === undefined) return true
  yield* switchModel(agent, fallback)
  return false
})

const wantsFallback = (state: State): boolean => {
  const { phase, turn } = state
  if (phase.kind === "failed") return phase.failure === "transient" || phase.failure === "rejected"
  if (turn === undefined || !isRefused(phase)) return false
  // Anthropic says not to retry this category elsewhere. At a limit the fallback would get no request.
  return !phase.problem?.includes("reasoning_extraction") && limitReached(state, turn) === undefined
}

const outputProblem = ({ state: { turn }, receipts }: LiveAgent): Effect.Effect<string | undefined> => {
  const schema = turn?.output
  if (turn === undefined || schema === undefined) return Effect.succeed(undefined)
  const output = readOutput(turn.text)
  if (output === undefined) return Effect.succeed("it is not JSON")

  return Effect.matchCause(
    Effect.suspend(() => (receipts.validatorOf(turn.messages) ?? compile(schema, "The output")).validate(output)),
    { onSuccess: () => undefined, onFailure: (cause) => messageOf(Cause.squash(cause)) },
  )
}
