import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { compile } from "../api/schema.ts"
import { messageOf } from "../errors.ts"
import { readOutput } from "../session/output.ts"
import type { Ending } from "../session/state.ts"
import type { Core } from "./core.ts"
import { switchModel } from "./header.ts"
import { collectMail } from "./send.ts"

/** Looks for what would keep a turn going: a steer in the mail, a typed result that does not fit, a fallback model. */
export const mayEnd = Effect.fnUntraced(function* (core: Core, { reason }: Ending): Effect.fn.Return<boolean> {
  yield* collectMail(core)

  const problem = reason === "completed" ? yield* outputProblem(core) : undefined
  if (problem !== undefined) {
    core.log({ type: "output.rejected", problem })
    return false
  }

  const { phase, header } = core.state
  const { fallback } = core.settings
  const unavailable = phase.kind === "failed" && (phase.failure === "transient" || phase.failure === "rejected")
  if (!unavailable || !fallback || (fallback.provider === header.model.provider && fallback.id === header.model.id)) {
    return true
  }
  yield* switchModel(core, fallback)
  return false
})

const outputProblem = ({ state: { turn }, receipts }: Core): Effect.Effect<string | undefined> => {
  const schema = turn?.output
  if (turn === undefined || schema === undefined) return Effect.succeed(undefined)
  const output = readOutput(turn.text)
  if (output === undefined) return Effect.succeed("it is not JSON")

  return Effect.matchCause(
    Effect.suspend(() => (receipts.validatorOf(turn.messages) ?? compile(schema, "The output")).validate(output)),
    { onSuccess: () => undefined, onFailure: (cause) => messageOf(Cause.squash(cause)) },
  )
}
