// A child at work, as its parent sees it.

import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { backgroundCalls } from "../agent/background-calls.ts"
import { Handle } from "../agent/handle.ts"
import { type Admission, childId, spawn } from "../agent/open.ts"
import type { Agent, AgentOptions, SpawnOptions } from "../api/agent.ts"
import { checking } from "../check.ts"
import { InvalidInput, type WakelineError, warn } from "../errors.ts"
import { textOf } from "../log/content.ts"
import type { SessionEvent } from "../log/events.ts"
import { throughOutage } from "../log/outage.ts"
import type { Message, Sender } from "../log/records.ts"
import type { Slots } from "../task/slots.ts"
import type { Assignment, Ending } from "./assignment.ts"
import { outstanding, recordRole } from "./ledger.ts"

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

/** An assignment, from before its child opens until that is freed. */
interface Delegated {
  readonly assignment: Assignment
  readonly worker: Deferred.Deferred<Worker, WakelineError>
}

// Not a field of the extension, since an agent may be given that twice: by an ancestor, and in its own `use`.
const delegated = new WeakMap<Agent, Map<string, Delegated>>()

/** What each of an agent's children is busy with, by the child's id. */
export const delegatedBy = (parent: Agent): Map<string, Delegated> => {
  const known = delegated.get(parent) ?? new Map<string, Delegated>()
  delegated.set(parent, known)
  return known
}

/**
 * Starts an assignment, or finds it again after a restart. The end of the scope frees the child and stops its work,
 * unless the parent is closing: then the work is left for the next open.
 */
export const startWorker = Effect.fnUntraced(function* (
  parent: Agent,
  assignment: Assignment,
  options: AgentOptions,
  slots: Slots,
): Effect.fn.Return<Worker, WakelineError, Scope.Scope> {
  const { call, prompt, fork, role } = assignment
  const id = yield* checking(() => childId(parent.id, { id: assignment.child, call }))
  const worker = yield* Deferred.make<Worker, WakelineError>()
  yield* Effect.acquireRelease(
    Effect.suspend(() =>
      delegatedBy(parent).has(id)
        ? new InvalidInput({ message: `Subagent ${id} is still running. Steer it, or wait for it to end.` })
        : Effect.succeed(delegatedBy(parent).set(id, { assignment, worker })),
    ),
    (all) => Effect.sync(() => all.delete(id)),
  )

  const start = Effect.gen(function* () {
    const { child, opened } = yield* throughOutage(
      Effect.suspend(() => openOrQueue(parent, id, { ...options, id: assignment.child, call, fork }, slots)),
    )
    yield* throughOutage(
      Effect.zipRight(recordRole(parent, id, role), child.followup(prompt, { id: call, sender: senderOf(parent) })),
    )
    return yield* workerOf(parent, child, call, opened)
  })
  return yield* Effect.onExit(start, (exit) => Deferred.done(worker, exit))
})

/**
 * Gives a child once it is open or, if no slot is free, once it is in line. So its log has its prompt while it waits,
 * and a cancel or a kill finds it like any other.
 */
const openOrQueue = Effect.fnUntraced(function* (
  parent: Agent,
  id: string,
  options: SpawnOptions,
  slots: Slots,
): Effect.fn.Return<{ child: Agent; opened: Effect.Effect<unknown, WakelineError> }, WakelineError, Scope.Scope> {
  const ready = yield* Deferred.make<Agent, WakelineError>()
  const admission: Admission = (child, setUp) =>
    slots.take(setUp, () => Deferred.unsafeDone(ready, Effect.succeed(child)))
  const live = Handle.live(parent)
  // The spawn may be interrupted while it creates the child. Its lock is free again once that child exists.
  const find = live.tree.closedLogs.run(Effect.sync(() => [...live.children].find((child) => child.id === id)))
  yield* Effect.addFinalizer(() => Effect.flatMap(find, (child) => (child ? dismiss(child.handle) : Effect.void)))

  const opening = yield* spawn(live, options, admission).pipe(
    // Only the host can mend a child's options.
    Effect.tapErrorTag("InvalidInput", (error) =>
      Effect.sync(() => warn(`A subagent of "${parent.id}" could not be opened`, error)),
    ),
    Effect.onExit((exit) => Deferred.done(ready, exit)),
    Effect.interruptible,
    Effect.forkScoped,
  )
  return { child: yield* Deferred.await(ready), opened: Effect.flatten(opening.await) }
})

const senderOf = ({ id }: Agent): Sender => ({ kind: "agent", name: id })

const isFrom = (agent: Agent | undefined, { sender }: Pick<Message, "sender">): boolean =>
  sender.kind === "agent" && sender.name === agent?.id

/** When the parent is closing, so is the child: the cancel fails, and the turn is kept for the next open. */
const dismiss = (child: Agent): Effect.Effect<void> =>
  Effect.gen(function* () {
    yield* child.cancel()
    for (const message of yield* child.pending()) if (isFrom(child.parent, message)) yield* child.withdraw(message.id)
  }).pipe(throughOutage, Effect.ignore, Effect.zipRight(child.close()))

const workerOf = (
  parent: Agent,
  child: Agent,
  call: string,
  opened: Effect.Effect<unknown, WakelineError>,
): Effect.Effect<Worker> =>
  Effect.map(Effect.makeSemaphore(1), (lock) => {
    // A steer and the finding that the work is over take turns, so that no steer falls between them.
    const exclusively = lock.withPermits(1)
    let isOver = false

    // The end of a turn is not enough: a late steer, or a background child of its own, gives the child another.
    const isLast = (event: SessionEvent): Effect.Effect<boolean> =>
      Effect.map(child.status(), ({ seq, working }) => {
        isOver =
          seq === event.seq && !working && outstanding(child).length + backgroundCalls.unreported(child).length === 0
        return isOver
      })

    const ending: Effect.Effect<Ending, WakelineError> = child.events().pipe(
      Stream.dropWhile((event) => event.type !== "message.queued" || event.id !== call),
      Stream.takeUntilEffect((event) => exclusively(isLast(event))),
      Stream.runFold(NO_TURN, (progress, event) => advance(progress, event, parent, call)),
      throughOutage,
      Effect.filterOrElse(
        () => isOver,
        () =>
          Effect.zipRight(
            opened,
            new InvalidInput({ message: `The host closed ${child.id} before it finished. Resume it to go on.` }),
          ),
      ),
      Effect.map(({ unread, ...turn }) => ({ ...turn, unread: unread.map(({ content }) => textOf(content)) })),
    )

    const steer: Worker["steer"] = (text, id) =>
      Effect.suspend(() =>
        isOver
          ? Effect.succeed(false)
          : Effect.as(child.steer(text, { id, sender: senderOf(parent), unpark: false }), true),
      ).pipe(throughOutage, exclusively)

    return { id: child.id, steer, stop: Effect.ignore(throughOutage(child.cancel())), ending }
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
