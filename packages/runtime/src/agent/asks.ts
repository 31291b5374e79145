import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { AnswerOptions } from "../api/agent.ts"
import { checkContent } from "../api/message.ts"
import { checked, checking, Name, refuseUnknown, textUpTo } from "../check.ts"
import { type Attempt, InvalidInput } from "../errors.ts"
import { MAX_REASON_LENGTH } from "../limits.ts"
import type { Draft } from "../log/events.ts"
import type { Answer } from "../log/records.ts"
import { hasExpired } from "../session/calls.ts"
import { flatten } from "../session/children.ts"
import { type OpenAsk, openAsks } from "../session/status.ts"
import { amend, type ClosedChild, closedChildren, withClosedChildren } from "./closed-children.ts"
import { inOrder } from "./inbox.ts"
import { unpause } from "./lifecycle.ts"
import type { LiveAgent } from "./live-agent.ts"

/** The asks of an agent, of its open descendants, and of these others. */
const asksOf = (agent: LiveAgent, closed: ReadonlyArray<ClosedChild>): ReadonlyArray<OpenAsk> =>
  [...agent.subtree, ...closed.flatMap(flatten)].flatMap(({ id, state }) => openAsks(id, state))

/** The open asks of an agent and of all its descendants, open or not. */
export const listAsks = (agent: LiveAgent): Effect.Effect<ReadonlyArray<OpenAsk>> =>
  agent
    .whileOpen(() => closedChildren(agent))
    .pipe(
      Effect.orElseSucceed(() => []),
      // A child that opened meanwhile would be in both.
      Effect.map((closed) => [...new Map(asksOf(agent, closed).map((ask) => [ask.id, ask])).values()]),
    )

const Attribution = Schema.Struct({ by: Schema.optional(Name), reason: Schema.optional(textUpTo(MAX_REASON_LENGTH)) })

/** The event for an answer. Throws `InvalidInput`. */
export const answered = (id: string, answer: Answer, options: AnswerOptions = {}): Draft<"ask.answered"> => {
  const { by, reason } = checked(Attribution, options, "answer's options")
  refuseUnknown(options, Attribution, "an answer")
  return { type: "ask.answered", id, answer, by, reason: reason?.toWellFormed() }
}

/** Logs an answer in the session that asked. Gives `false` if the ask is no longer open. */
export const answerAsk = (agent: LiveAgent, id: string, answer: Answer, options?: AnswerOptions): Attempt<boolean> => {
  const stage = (closed: ReadonlyArray<ClosedChild>): Attempt<Attempt<boolean>> => {
    const ask = asksOf(agent, closed).find((open) => open.id === id)
    if (ask === undefined || hasExpired(ask, agent.host.now())) return Effect.succeed(Effect.succeed(false))

    return checking(() => {
      checkAnswer(ask, answer)
      const event = answered(id, answer, options)
      agent.subtree.find((open) => open.id === ask.session)?.log(event)
      for (const child of closed) amend(child, (session) => (session.id === ask.session ? [event] : []))
      unpause(agent)
      return Effect.as(agent.tree.writer.flush(), true)
    })
  }
  const isOpen = (): boolean =>
    agent.subtree.some((open) => !open.isClosed && openAsks(open.id, open.state).some((ask) => ask.id === id))
  return inOrder(agent, () =>
    isOpen() ? stage([]) : Effect.succeed(withClosedChildren(agent, (closed) => Effect.flatten(stage(closed)))),
  )
}

/** Throws `InvalidInput` for an answer of the wrong kind. */
export const checkAnswer = ({ id, kind }: OpenAsk, answer: Answer): void => {
  if (kind === "question" && typeof answer === "string") checkContent(answer)
  else if (kind === "question") throw new InvalidInput({ message: `"${id}" is a question. Answer it with text.` })
  else if (typeof answer !== "boolean" && answer !== "session") {
    throw new InvalidInput({ message: `"${id}" is an approval. Answer it with true, false or "session".` })
  }
}
