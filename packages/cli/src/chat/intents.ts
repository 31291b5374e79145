// Carries out what the user wants, one intent at a time.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import { failed, toFailure } from "../process/failure.ts"
import { type Chat, type ChatEffect, messageOf } from "./context.ts"
import type { Intent } from "./focus.ts"
import { runShell } from "./shell.ts"
import { runCommand } from "./slash-commands.ts"

const orElse = (done: ChatEffect<boolean>, problem: string): ChatEffect =>
  Effect.filterOrFail(done, Boolean, () => failed(problem))

const attempt = (chat: Chat, intent: Intent): ChatEffect => {
  const { agent } = chat.current()

  switch (intent.do) {
    case "steer":
    case "followup": {
      const { do: send, text } = intent
      return Effect.flatMap(messageOf(chat, text), (content) => agent[send](content))
    }
    case "command":
      return runCommand(chat, intent.text)
    case "shell":
      // In the background, so that Esc can stop it.
      return FiberSet.run(chat.shells, reportingFailure(chat, intent, runShell(chat, intent.text.slice(1).trim())))
    case "explain-approval":
      return Effect.sync(() =>
        chat.note(
          "warning",
          `"${intent.word}" was not sent. To answer the approval below, press ↓, choose, and press Enter. To send the word as text, put a space before it.`,
        ),
      )
    case "edit":
      return orElse(
        Effect.flatMap(messageOf(chat, intent.text), (content) => agent.edit(intent.id, content)),
        "That message was delivered before your edit was saved.",
      )
    case "withdraw":
      return orElse(agent.withdraw(intent.id), "That message has already been delivered.")
    case "answer":
      return orElse(agent.answer(intent.id, intent.answer), "That no longer waits for an answer.")
    case "cancel":
      return Effect.flatMap(FiberSet.size(chat.shells), (running) =>
        running > 0 ? FiberSet.clear(chat.shells) : agent.cancel(),
      )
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
const reportingFailure = (chat: Chat, intent: Intent, work: ChatEffect): ChatEffect =>
  Effect.catchAllCause(work, (cause) =>
    Effect.sync(() => {
      const words = wordsOf(intent)
      if (words) chat.screen.restore(words)
      chat.note("error", toFailure(Cause.squash(cause)).message)
    }),
  )

/** Carries out an intent. It never fails. */
export const carryOut = (chat: Chat, intent: Intent): ChatEffect =>
  reportingFailure(
    chat,
    intent,
    Effect.suspend(() => attempt(chat, intent)),
  )
