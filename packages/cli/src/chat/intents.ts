// Carries out what the user wants, one intent at a time.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { failed, toFailure } from "../process/failure.ts"
import { type Acting, type Chat, runCommand } from "./commands.ts"
import type { Intent } from "./focus.ts"

const orElse = (done: Acting<boolean>, problem: string): Acting =>
  Effect.filterOrFail(done, Boolean, () => failed(problem))

const attempt = (chat: Chat, intent: Intent): Acting => {
  const { agent } = chat.current()

  switch (intent.do) {
    case "steer":
    case "followup":
      return agent[intent.do](intent.text)
    case "command":
      return runCommand(chat, intent.text)
    case "edit":
      return orElse(agent.edit(intent.id, intent.text), "That message was delivered before your edit was saved.")
    case "withdraw":
      return orElse(agent.withdraw(intent.id), "That message has already been delivered.")
    case "answer":
      return orElse(agent.answer(intent.id, intent.answer), "That no longer waits for an answer.")
    case "cancel":
      return agent.cancel()
    case "wake":
      return agent.wake()
    case "quit":
      return chat.end(undefined)
    case "interrupt":
      return chat.end("SIGINT")
  }
}

/** The user's own words in an intent, which must not be lost with it. */
const wordsOf = (intent: Intent): string | undefined => {
  if (intent.do === "answer") {
    return typeof intent.answer === "string" && intent.answer !== "session" ? intent.answer : undefined
  }
  return intent.do !== "command" && "text" in intent ? intent.text : undefined
}

/** An intent that fails is explained in the history, and its text goes back to the editor. */
export const carryOut = (chat: Chat, intent: Intent): Acting =>
  Effect.catchAllCause(
    Effect.suspend(() => attempt(chat, intent)),
    (cause) =>
      Effect.sync(() => {
        const words = wordsOf(intent)
        if (words) chat.screen.restore(words)
        chat.note("error", toFailure(Cause.squash(cause)).message)
      }),
  )
