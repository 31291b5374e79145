// A question from a tool that is running. It is logged and answered like any other ask.
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import { checkQuestion, type Question } from "../api/tool.ts"
import { checking } from "../check.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import { checkSize, MAX_SETTING_BYTES } from "../limits.ts"
import { callsOf, isRunning, waitsForAnswer } from "../session/calls.ts"
import type { Call } from "../session/state.ts"
import { currentCaller } from "../task/task.ts"
import type { Cleared } from "./approval.ts"
import type { LiveAgent } from "./live-agent.ts"

/** Waits for the user's answer. Gives nothing in a child, in an inner call, or where nobody answers asks. */
export const askInCall = Effect.fnUntraced(function* (
  agent: LiveAgent,
  { call: { block }, bound }: Cleared,
  given: Question,
): Effect.fn.Return<string | undefined, WakelineError> {
  const running = (): Call | undefined =>
    callsOf(agent.state).find((call) => call.block.id === block.id && isRunning(call))
  const caller = yield* FiberRef.get(currentCaller)
  const call = running()
  if (!agent.settings.interactive || agent.parent || !call) return undefined

  const id = `question-${block.id}-${agent.state.seq}`
  yield* checking(() => {
    const question = checkQuestion(given)
    checkSize(Buffer.byteLength(JSON.stringify(question)), MAX_SETTING_BYTES, "The question", "Ask in fewer words.")
    // A call keeps only its latest ask.
    if (bound.question() || waitsForAnswer(call)) {
      throw new InvalidInput({ message: "A call asks one question at a time, and none if its tool has a `question`." })
    }
    agent.log({ type: "ask.opened", kind: "question", ...question, id, call: block.id, tool: block.name })
  })

  const isOver = (): boolean => running()?.ask?.id !== id || running()?.answer !== undefined
  const goOn = caller?.task.wait({ reason: "ask", activity: () => (isOver() ? "busy" : "waiting") })
  yield* Effect.ensuring(
    agent.task.watch.until(isOver),
    Effect.sync(() => goOn?.()),
  )
  const answer = running()?.answer
  // The tool must not act on an answer that a failed write takes back.
  yield* agent.tree.writer.flush()
  return typeof answer === "string" ? answer : undefined
})
