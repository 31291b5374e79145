// A child at work, as its parent sees it.
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { Agent, AgentOptions } from "../api/agent.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import { textOf } from "../log/content.ts"
import type { SessionEvent } from "../log/events.ts"
import type { Message, Sender } from "../log/records.ts"
import type { Assignment, Ending } from "./assignment.ts"
import { outstanding } from "./ledger.ts"

/** A child at work on an assignment. */
export interface Worker {
  /** The id of the child's session. */
  readonly id: string
  /** Gives `false` when the work has ended. A repeat of an `id` is harmless. */
  readonly steer: (text: string, id: string) => Effect.Effect<boolean, WakelineError>
  /** Makes `ending` come soon. */
  readonly stop: Effect.Effect<void>
  readonly ending: Effect.Effect<Ending, WakelineError>
}

/**
 * Starts an assignment, or finds it again after a restart. The end of the scope frees the child and stops its work,
 * unless the parent is closing: then the work is left for the next open.
 */
export const startWorker = Effect.fnUntraced(function* (
  parent: Agent,
  { call, prompt, child: id, fork }: Assignment,
  options: AgentOptions,
): Effect.fn.Return<Worker, WakelineError, Scope.Scope> {
  const child = yield* Effect.acquireRelease(parent.spawn({ ...options, id, call, fork }), dismiss)
  yield* child.followup(prompt, { id: call, sender: senderOf(parent) })
  return yield* workerOf(parent, child, call)
})

const senderOf = ({ id }: Agent): Sender => ({ kind: "agent", name: id })

const isFrom = (agent: Agent | undefined, { sender }: Pick<Message, "sender">): boolean =>
  sender.kind === "agent" && sender.name === agent?.id

/** When the parent is closing, so is the child: the cancel fails, and the turn is kept for the next open. */
const dismiss = (child: Agent): Effect.Effect<void> =>
  Effect.gen(function* () {
    yield* child.cancel()
    for (const message of yield* child.pending()) if (isFrom(child.parent, message)) yield* child.withdraw(message.id)
  }).pipe(Effect.ignore, Effect.zipRight(child.close()))

const workerOf = (parent: Agent, child: Agent, call: string): Effect.Effect<Worker> =>
  Effect.map(Effect.makeSemaphore(1), (lock) => {
    // A steer and the finding that the work is over take turns, so that no steer falls between them.
    const exclusively = lock.withPermits(1)
    let isOver = false

    // The end of a turn is not enough: a late steer, or a background child of its own, gives the child another.
    const isLast = (event: SessionEvent): Effect.Effect<boolean> =>
      Effect.map(child.status(), ({ seq, working }) => {
        isOver = seq === event.seq && !working && outstanding(child).length === 0
        return isOver
      })

    const ending: Effect.Effect<Ending, WakelineError> = child.events().pipe(
      Stream.dropWhile((event) => event.type !== "message.queued" || event.id !== call),
      Stream.takeUntilEffect((event) => exclusively(isLast(event))),
      Stream.runFold(NO_TURN, (progress, event) => advance(progress, event, parent, call)),
      Effect.filterOrFail(
        () => isOver,
        () => new InvalidInput({ message: `The host closed ${child.id} before it finished. Resume it to go on.` }),
      ),
      Effect.map(({ unread, ...turn }) => ({ ...turn, unread: unread.map(({ content }) => textOf(content)) })),
    )

    const steer: Worker["steer"] = (text, id) =>
      Effect.suspend(() =>
        isOver
          ? Effect.succeed(false)
          : Effect.as(child.steer(text, { id, sender: senderOf(parent), unpark: false }), true),
      ).pipe(exclusively)

    return { id: child.id, steer, stop: Effect.ignore(child.cancel()), ending }
  })

/** The ending, if no more events were to come. */
interface Progress extends Omit<Ending, "unread"> {
  readonly unread: ReadonlyArray<Message>
}

// Only a cancel keeps a child from beginning a turn.
const NO_TURN: Progress = { reason: "cancelled", text: "", unread: [] }

const advance = (progress: Progress, event: SessionEvent, parent: Agent, call: string): Progress => {
  const { unread } = progress
  switch (event.type) {
    case "message.queued":
      return event.id !== call && isFrom(parent, event) ? { ...progress, unread: [...unread, event] } : progress
    case "message.delivered":
    case "message.dropped":
      return { ...progress, unread: unread.filter(({ id }) => id !== event.id) }
    case "cancel.requested":
      return { ...progress, reason: "cancelled", error: undefined }
    case "turn.ended":
      return { reason: event.reason, text: event.text, error: event.error, unread }
    default:
      return progress
  }
}
