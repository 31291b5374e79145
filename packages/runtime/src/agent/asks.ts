import * as Effect from "effect/Effect"
import type { OpenAsk } from "../api/agent.ts"
import { checkContent, checking } from "../api/message.ts"
import { InvalidInput, type StoreError, type WakelineError } from "../errors.ts"
import { copyOf } from "../log/json.ts"
import type { Answer } from "../log/records.ts"
import { callsOf, waitsForAnswer } from "../session/calls.ts"
import { load } from "../session/journal.ts"
import type { Core } from "./core.ts"
import { isBusy } from "./rest.ts"
import { unpause } from "./send.ts"

export const ownAsks = ({ id, state }: Pick<Core, "id" | "state">): ReadonlyArray<OpenAsk> =>
  callsOf(state)
    .filter(waitsForAnswer)
    .flatMap(({ ask, block }) => (ask ? [copyOf({ ...ask, session: id, input: block.input })] : []))

export const openAsks = (core: Core): ReadonlyArray<OpenAsk> => core.subtree.flatMap(ownAsks)

export const answerAsk = (core: Core, id: string, answer: Answer): Effect.Effect<boolean, WakelineError> =>
  Effect.zipRight(
    core.whileOpen(() => askerReopened(core, String(id))),
    logAnswer(core, id, answer),
  )

/** A tree that has just been reopened needs a moment to reopen the child that asked, whose id ends the ask's. */
const askerReopened = (core: Core, id: string): Effect.Effect<void, StoreError> => {
  const asker = /@(.+)$/s.exec(id)?.[1]
  const isHere = (): boolean => core.subtree.some((agent) => agent.id === asker)
  if (asker === undefined || isHere()) return Effect.void

  return Effect.flatMap(load(core.host.store, asker), ({ state }) =>
    callsOf(state).some((call) => waitsForAnswer(call) && call.ask?.id === id)
      ? core.watch.until(() => isHere() || !isBusy(core))
      : Effect.void,
  )
}

const logAnswer = (core: Core, id: string, answer: Answer): Effect.Effect<boolean, WakelineError> =>
  core.whileOpen(() => {
    const ask = openAsks(core).find((open) => open.id === id)
    const asker = core.subtree.find((agent) => agent.id === ask?.session)
    if (ask === undefined || asker === undefined) return Effect.succeed(false)

    return Effect.flatten(
      checking(() => {
        checkAnswer(ask, answer)
        const commit = asker.log({ type: "ask.answered", id, answer })
        unpause(core)
        return Effect.as(commit, true)
      }),
    )
  })

const checkAnswer = ({ id, kind }: OpenAsk, answer: Answer): void => {
  if (kind === "question" && typeof answer === "string") checkContent(answer)
  else if (kind === "question") throw new InvalidInput({ message: `"${id}" is a question. Answer it with text.` })
  else if (typeof answer !== "boolean" && answer !== "session") {
    throw new InvalidInput({ message: `"${id}" is an approval. Answer it with true, false or "session".` })
  }
}
