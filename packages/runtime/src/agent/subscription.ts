// Hands a session's events to the host at least once. How far it has got is in the log, like all other state.
import * as Cause from "effect/Cause"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { Revoke, Subscription } from "../api/context.ts"
import { checked, Name } from "../check.ts"
import { AgentClosed, InvalidInput, warn } from "../errors.ts"
import { type EventOf, type EventType, eventTypes, type SessionEvent } from "../log/events.ts"
import { readEvents } from "../log/read.ts"
import type { LiveAgent } from "./live-agent.ts"
import { invoke } from "./registry.ts"

/** The memory space that has each subscription's position. */
export const SUBSCRIPTIONS = "subscriptions"
const BACKOFF = Schedule.union(Schedule.exponential("250 millis"), Schedule.spaced("1 minute"))

const isEventType = (type: string): true | string => eventTypes.has(type) || `"${type}" is no type of logged event`
const Plain = Schema.Struct({
  name: Name.pipe(Schema.nonEmptyString()),
  types: Schema.NonEmptyArray(Schema.String.pipe(Schema.filter(isEventType))),
})

/** Starts a subscription, as a task of the agent. Throws `AgentClosed` or `InvalidInput`. */
export const subscribe = <Type extends EventType>(agent: LiveAgent, subscription: Subscription<Type>): Revoke => {
  const { name, types } = checked(Plain, subscription, "subscription")
  const { subscriptions } = agent.registry
  if (agent.isClosed) throw new AgentClosed({ session: agent.id })
  if (subscriptions.items.some((other) => other.name === name)) {
    throw new InvalidInput({ message: `The agent has a subscription named "${name}" already. Choose another name.` })
  }

  if (agent.host.dryRun) return subscriptions.add({ name, staged: () => {} })

  const what = `The subscription "${name}" of "${agent.id}"`
  const withRetries = <A>(attempt: Effect.Effect<A, unknown>): Effect.Effect<A, unknown> =>
    Effect.sandbox(attempt).pipe(
      Effect.tapError((cause) => Effect.sync(() => warn(`${what} failed, and will try again`, Cause.squash(cause)))),
      Effect.retry(BACKOFF),
    )
  const advance = (seq: number): Effect.Effect<void> =>
    agent.record(() => agent.log({ type: "memory.set", space: SUBSCRIPTIONS, key: name, value: seq }))

  // It is behind before the event is committed, so that the same transaction marks the session as due.
  let isBehind = true
  let isResting = false
  const revoke = subscriptions.add({
    name,
    staged: (rows) => {
      isBehind ||= rows.some(({ type }) => types.includes(type))
    },
  })

  const handleAll = Effect.gen(function* () {
    // A new subscription starts at the end of the log.
    const cursor = agent.handle.ctx.memory<number>(SUBSCRIPTIONS).get(name)
    let handled = cursor ?? agent.state.seq
    if (cursor === undefined) yield* advance(handled)
    yield* agent.lifecycle.opened

    while (true) {
      isBehind = isResting = false
      for (const event of yield* withRetries(Effect.suspend(() => unhandled(agent, subscription.types, handled)))) {
        yield* withRetries(invoke(() => subscription.handle(event)))
        handled = event.seq
        yield* advance(handled)
      }
      isResting = true
      agent.task.watch.changed()
      yield* agent.task.watch.until(() => isBehind)
    }
  })
  const activity = (): "idle" | undefined => (isResting && !isBehind ? "idle" : undefined)
  const task = agent.task.fork({ kind: "work", name: what, activity }, () => handleAll)

  return () => {
    revoke()
    task.stop()
  }
}

const unhandled = Effect.fnUntraced(function* <Type extends EventType>(
  { id, host, tree }: LiveAgent,
  types: ReadonlyArray<Type>,
  after: number,
): Effect.fn.Return<ReadonlyArray<EventOf<Type>>, unknown> {
  const isWanted = (event: SessionEvent): event is EventOf<Type> =>
    types.some((type) => type === event.type) && !(event.type === "memory.set" && event.space === SUBSCRIPTIONS)

  yield* Effect.ignore(tree.writer.flush())
  const stored = readEvents(host.store, id, { after, types: [...types, "session.forked"] })
  const events: ReadonlyArray<SessionEvent> = Chunk.toReadonlyArray(yield* Stream.runCollect(stored))
  // What came before a fork is its source's to handle.
  const forked = events.findLastIndex(({ type }) => type === "session.forked")
  return events.slice(Math.max(forked, 0)).filter(isWanted)
})
