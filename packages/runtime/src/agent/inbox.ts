// The way into the inbox, for this process's sends and for other processes' mail.
import * as Effect from "effect/Effect"
import type { Receipt, Result } from "../api/agent.ts"
import type { Outgoing } from "../api/message.ts"
import { type Attempt, InboxFull, InvalidInput, type WakelineError } from "../errors.ts"
import { INBOX_LIMITS } from "../limits.ts"
import type { Block, Json } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { inputOf, isCommand } from "../log/mail.ts"
import { pauseForStore } from "../log/outage.ts"
import type { Message } from "../log/records.ts"
import { commandKey, messageKey } from "../log/rows.ts"
import type { Commit } from "../log/writer.ts"
import { fold } from "../session/fold.ts"
import { admit, drop, wakes } from "../session/inbox.ts"
import { isWorking } from "../session/moves.ts"
import type { State } from "../session/state.ts"
import { unlessAborted } from "../task/aborted.ts"
import { waitingFor } from "../task/waiting.ts"
import { takeCommand } from "./commands.ts"
import { unpause } from "./lifecycle.ts"
import type { LiveAgent } from "./live-agent.ts"
import { resultWithoutTurn, storedResult } from "./receipts.ts"

/** A receipt whose typed result has been through the sender's schema, with its defaults and transforms. */
export const receipt = (
  { message, validator }: Outgoing,
  outcome: Receipt["outcome"],
  result: Effect.Effect<Result>,
): Receipt => ({
  id: message.id,
  outcome,
  result: () =>
    Effect.flatMap(result, (ended) =>
      validator === undefined || ended.reason !== "completed"
        ? Effect.succeed(ended)
        : Effect.match(validator.validate(ended.output), {
            onSuccess: (output): Result => ({ ...ended, output: output as Json }),
            onFailure: (problem): Result => ({
              ...ended,
              output: undefined,
              reason: "failed",
              error: `The answer does not fit the output schema: ${problem}`,
            }),
          }),
    ),
})

/**
 * Takes an input after all that came before it, mail included. `stage` checks and appends under the agent's lock. It
 * returns an Effect that waits for the commit, which runs outside the lock, so that many inputs can share one commit.
 */
export const inOrder = <A>(agent: LiveAgent, stage: () => Attempt<Attempt<A>>): Attempt<A> =>
  Effect.flatten(
    agent.inputs.run(
      Effect.zipRight(
        agent.whileOpen(() => stageMail(agent)),
        agent.whileOpen(stage),
      ),
    ),
  )

/** The error for a message or an edit that does not fit. */
export const inboxFull = (session: string): InboxFull =>
  new InboxFull({ session, limit: INBOX_LIMITS.count, byteLimit: INBOX_LIMITS.bytes })

/** The error for a timed message to a child. */
export const noTimeForChild = (session: string): InvalidInput =>
  new InvalidInput({
    message: `"${session}" is a child, which takes no message with "at". Send it to its root session.`,
  })

/** An empty inbox takes any message, and a full one takes what leaves it no fuller. */
const overflows = (state: State, events: ReadonlyArray<Draft>): boolean => {
  if (state.inbox.length === 0) return false
  const { inbox, inboxBytes } = events.reduce(fold, state)
  return (
    inbox.length > Math.max(INBOX_LIMITS.count, state.inbox.length) ||
    inboxBytes > Math.max(INBOX_LIMITS.bytes, state.inboxBytes)
  )
}

/** Queues a message. A full inbox still takes one that sets an idle agent going, or nothing would ever drain it. */
export const send = (agent: LiveAgent, outgoing: Outgoing): Attempt<Receipt> => {
  const { message, validator, named, unlimited } = outgoing
  if (agent.parent && message.at !== undefined) return noTimeForChild(agent.id)

  const stage = agent.whileOpen(() => {
    const { state, receipts } = agent
    const { outcome, events } = admit(state, message, agent.host.now())
    const goesOn = unpauses(message, outcome)
    if (!unlimited && !(goesOn && !isWorking(state)) && overflows(state, events)) return inboxFull(agent.id)

    const result = waitingFor(agent.task, "result", receipts.expect(message.id, validator))
    const commit = Effect.tapError(agent.log(...events), () => Effect.sync(() => receipts.forget(message.id)))
    if (goesOn) unpause(agent)
    return Effect.succeed(Effect.as(commit, receipt(outgoing, outcome, result)))
  })
  const enqueue = agent.parent && wakes(message) ? unlessAborted(agent.task, stage) : stage
  const repeat = Effect.map(resultLater(agent, message.id), (result) => receipt(outgoing, "duplicate", result))

  return inOrder(agent, () =>
    named
      ? Effect.flatMap(isLogged(agent, messageKey(message.id)), (logged) => (logged ? Effect.succeed(repeat) : enqueue))
      : enqueue,
  )
}

/** Gives `false` if the message is no longer waiting. */
export const edit = (agent: LiveAgent, id: string, content: ReadonlyArray<Block>): Attempt<boolean> =>
  ifWaiting(agent, id, { type: "message.edited", id, content })

/** Gives `false` if the message is no longer waiting. */
export const withdraw = (agent: LiveAgent, id: string): Attempt<boolean> => ifWaiting(agent, id, drop(id, "withdrawn"))

const ifWaiting = (agent: LiveAgent, id: string, change: Draft): Attempt<boolean> =>
  inOrder(agent, () => {
    const { state } = agent
    if (!state.inbox.some((message) => message.id === id)) return Effect.succeed(Effect.succeed(false))
    return overflows(state, [change]) ? inboxFull(agent.id) : Effect.succeed(Effect.as(agent.log(change), true))
  })

/**
 * Whether the event with this key is committed. One that is on its way is waited for, as it may yet be rolled back. One
 * that only the store has shows that this agent is behind its log, and then the next write closes it.
 */
const isLogged = (agent: LiveAgent, key: string): Attempt<boolean> =>
  Effect.flatMap(agent.journal.find(key), (queued) =>
    queued === undefined || queued.seq <= agent.journal.durable.seq
      ? Effect.succeed(queued !== undefined)
      : agent.tree.writer.confirm().pipe(
          Effect.catchTag("StoreError", () => pauseForStore),
          Effect.zipRight(agent.whileOpen(() => isLogged(agent, key))),
        ),
  )

const unpauses = (message: Message, outcome: Receipt["outcome"]): boolean =>
  message.kind !== "inject" && outcome !== "declined" && outcome !== "scheduled" && message.unpark !== false

const isOpenIn = (state: State, id: string): boolean =>
  state.inbox.some((message) => message.id === id) || state.turn?.messages.includes(id) === true

/** Looks a message up, and gives the wait for its result. That wait needs no store, so it may outlast a close. */
export const resultLater = (agent: LiveAgent, id: string): Effect.Effect<Effect.Effect<Result>> =>
  Effect.suspend(() => {
    if (!agent.task.hasEnded && (isOpenIn(agent.state, id) || isOpenIn(agent.journal.durable, id))) {
      return Effect.succeed(waitingFor(agent.task, "result", agent.receipts.expect(id)))
    }
    const unknown = resultWithoutTurn("failed", `Session "${agent.id}" has no message "${id}".`)
    return Effect.match(storedResult(agent.host.store, agent.id, id), {
      onSuccess: (stored) => Effect.succeed(stored === "open" ? resultWithoutTurn("closed") : (stored ?? unknown)),
      onFailure: ({ message }) => Effect.succeed(resultWithoutTurn("closed", message)),
    })
  })

/** Logs a message from the mail. It ends a pause as a send would, unless it was already waiting when the agent opened. */
const takeIn = (agent: LiveAgent, message: Message): Commit => {
  const { outcome, events } = admit(agent.state, message, agent.host.now())
  const commit = agent.log(...events)
  if (agent.lifecycle.flags.stage !== "opening" && unpauses(message, outcome)) unpause(agent)
  return commit
}

/** Appends the mail that the log lacks, and gives all that is waiting. It must hold `inputs`. */
const stageMail = Effect.fnUntraced(function* (
  agent: LiveAgent,
): Effect.fn.Return<{ ids: Array<string>; commits: Array<Attempt<void>> }, WakelineError> {
  const mail = yield* agent.host.store.mail(agent.id)
  if (mail.length === 0) return { ids: [], commits: [] }
  const fresh = yield* Effect.filter(
    mail.map((letter) => ({ id: letter.id, input: inputOf(letter) })),
    ({ id, input }) => isLogged(agent, isCommand(input) ? commandKey(id) : messageKey(id)),
    { negate: true },
  )
  if (fresh.some(({ input }) => isCommand(input))) yield* stageChildrensMail(agent)
  const commits = yield* agent.whileOpen(() =>
    Effect.succeed(
      fresh.map(({ id, input }) => (isCommand(input) ? takeCommand(agent, id, input) : takeIn(agent, input))),
    ),
  )
  return { ids: mail.map(({ id }) => id), commits }
})

/** A child has mail of its own, which a command in its root's mail must not overtake. */
const stageChildrensMail = (root: LiveAgent): Attempt<void> =>
  Effect.forEach(
    root.subtree.filter((agent) => agent !== root && !agent.isClosed),
    (child) => Effect.catchTag(child.inputs.run(stageMail(child)), "AgentClosed", () => Effect.void),
    { discard: true },
  )

/** Moves mail into the log. It is dropped only after that commit, and its id keeps it from being moved twice. */
export const collectMail = (agent: LiveAgent): Effect.Effect<void> =>
  agent.inputs.run(stageMail(agent)).pipe(
    Effect.flatMap(({ ids, commits }) =>
      ids.length === 0 ? Effect.void : Effect.zipRight(Effect.all(commits), agent.host.store.dropMail(agent.id, ids)),
    ),
    Effect.ignore,
  )
