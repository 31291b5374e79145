// A cancel or an answer must also reach a child that is not open, as all are just after their root was. It is added to
// that child's log, in the commit that has the rest.

import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import type { StoreError, WakelineError } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { type Command, messagesIn } from "../log/mail.ts"
import { findEvent } from "../log/read.ts"
import { messageKey } from "../log/rows.ts"
import type { Store } from "../log/store.ts"
import type { Writer } from "../log/writer.ts"
import { childAlarm } from "../session/alarms.ts"
import { flatten, isFinished, loadUnfinished, type Unfinished } from "../session/children.ts"
import { Journal } from "../session/journal.ts"
import type { LiveAgent } from "./live-agent.ts"

type Change = (session: Unfinished) => ReadonlyArray<Draft>

/** A child that has work left and is not open, with the open agent that it belongs to. */
export interface ClosedChild extends Unfinished {
  readonly parent: LiveAgent
}

/** Loads the closed children of an agent and of its open descendants. */
export const closedChildren = (agent: LiveAgent): Effect.Effect<ReadonlyArray<ClosedChild>, StoreError> => {
  const { finished } = agent.tree
  const of = (parent: LiveAgent): Effect.Effect<ReadonlyArray<ClosedChild>, StoreError> => {
    const open = new Set([...parent.children].map(({ id }) => id))
    const ids = [...HashMap.keys(parent.state.children)].filter((id) => !open.has(id) && !finished.has(id))
    if (ids.length === 0) return Effect.succeed([])

    const { children } = parent.state
    return Effect.map(loadUnfinished(agent.host.store, parent.state, ids), (found) => {
      // Remembers those with no work left, unless a child has been opened meanwhile.
      if (parent.state.children === children)
        for (const id of ids) if (!found.some((child) => child.id === id)) finished.add(id)
      return found.map((child) => ({ ...child, parent }))
    })
  }
  return Effect.map(Effect.forEach(agent.subtree, of), (found) => found.flat())
}

/** Runs `stage` at a moment when every descendant is either open or among `closed`, and waits for its commit. */
export const withClosedChildren = <A>(
  agent: LiveAgent,
  stage: (closed: ReadonlyArray<ClosedChild>) => Effect.Effect<A, WakelineError>,
): Effect.Effect<A, WakelineError> => {
  const noneClosing = (agents: ReadonlyArray<LiveAgent>): boolean =>
    agent.isClosed || !agents.some(({ isClosed }) => isClosed)

  const attempt: Effect.Effect<A, WakelineError> = Effect.gen(function* () {
    yield* agent.task.watch.until(() => noneClosing(agent.subtree))
    const open = agent.subtree
    const closed = yield* agent.whileOpen(() => closedChildren(agent))
    return yield* agent.whileOpen(() => (noneClosing(open) ? stage(closed) : attempt))
  })
  return agent.tree.closedLogs.run(attempt)
}

/** Stages what `change` gives for a closed child and each of its descendants. Followers see them open and close. */
export const amend = (child: ClosedChild, change: Change): void =>
  amendUnder(child.parent.journal, child.parent.tree.writer, child, change)

/** The same, under any parent's journal. */
export const amendUnder = (parent: Journal, writer: Writer, session: Unfinished, change: Change): void => {
  if (flatten(session).every((each) => change(each).length === 0)) return
  const journal = new Journal(session.id, session, writer)

  parent.append([{ type: "child.opened", child: session.id, call: session.call, after: session.state.seq }])
  journal.append(change(session))
  for (const grandchild of session.children) amendUnder(journal, writer, grandchild, change)
  parent.append(childAlarm(parent.state, session.id, journal.state))
  parent.append([{ type: "child.closed", child: session.id, finished: isFinished(journal.state) }])
}

/**
 * A closed child's mail waits until its parent opens it, which may be never. So a withdrawal or an edit changes that mail
 * where it lies. The caller must keep the child from opening meanwhile. Gives whether there was such a message.
 */
export const amendMail = Effect.fnUntraced(function* (
  store: Store,
  command: Command,
): Effect.fn.Return<boolean, StoreError> {
  if (command.command !== "withdraw" && command.command !== "edit") return false
  const { session, message: id } = command
  const message = messagesIn(yield* store.mail(session)).find((waiting) => waiting.id === id)
  if (message === undefined || (yield* findEvent(store, session, messageKey(id)))) return false

  yield* command.command === "edit"
    ? store.editMail(session, id, JSON.stringify({ ...message, content: command.content }))
    : store.dropMail(session, [id])
  return true
})
