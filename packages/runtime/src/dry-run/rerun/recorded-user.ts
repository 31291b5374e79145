// Plays the user's part in a rerun.
import * as Effect from "effect/Effect"
import { answerAsk } from "../../agent/asks.ts"
import { Handle } from "../../agent/handle.ts"
import { idle } from "../../agent/idle.ts"
import type { LiveAgent } from "../../agent/live-agent.ts"
import type { Extension } from "../../api/context.ts"
import type { WakelineError } from "../../errors.ts"
import { messageKey } from "../../log/rows.ts"
import { allCalls, waitsForAnswer } from "../../session/calls.ts"
import { overBudget } from "../../session/usage.ts"
import type { Answers } from "./answers.ts"
import type { Exchange } from "./recorded.ts"

/** Sends the recorded messages, answers asks as they were answered, and stops at the cost limit. */
export class RecordedUser {
  private unsent: Exchange["messages"] = []
  private firstStep = 0

  constructor(
    private readonly answers: Answers,
    private readonly costUsd: number | undefined,
  ) {}

  /** Keeps the budget, and sends a message that joined a running turn at the step where it did. */
  readonly extension: Extension = (ctx) => {
    const root = Handle.live(ctx.agent)
    const keepBudget: Extension = ({ hook }) =>
      hook({
        beforeStep: () => {
          const stop = overBudget({ costUsd: this.costUsd }, root.state.treeUsage)
          return stop === undefined ? undefined : { stop }
        },
      })
    keepBudget(ctx)
    ctx.descendants(keepBudget)
    ctx.hook({ beforeStep: () => this.send(root, root.state.steps - this.firstStep) })
  }

  play(agent: LiveAgent, { messages }: Exchange): Effect.Effect<void, WakelineError> {
    return Effect.gen(this, function* () {
      this.unsent = messages
      this.firstStep = agent.state.steps
      // Today's turn may end before the step that a message joined.
      for (let next = this.unsent[0]; next; next = this.unsent[0]) {
        yield* this.send(agent, next.after)
        do yield* idle(agent)
        while (yield* this.answerOne(agent))
      }
    })
  }

  /** In one commit, so that messages which the model first saw together come together again. */
  private send(agent: LiveAgent, replies: number): Effect.Effect<void, WakelineError> {
    const due = this.unsent.filter(({ message, after }) => after <= replies && this.answers.wants(message))
    this.unsent = this.unsent.filter(({ after }) => after > replies)
    return Effect.flatMap(
      Effect.filter(due, ({ message }) => Effect.map(agent.journal.find(messageKey(message.id)), (known) => !known)),
      (fresh) =>
        fresh.length === 0
          ? Effect.void
          : agent.log(...fresh.map(({ message }) => ({ type: "message.queued" as const, ...message }))),
    )
  }

  private answerOne(root: LiveAgent): Effect.Effect<boolean, WakelineError> {
    const call = root.subtree.flatMap(({ state }) => allCalls(state)).find(waitsForAnswer)
    if (!call?.ask) return Effect.succeed(false)
    const { answer, reason } = this.answers.answer(call.block, call.ask)
    return answerAsk(root, call.ask.id, answer, { reason })
  }
}
