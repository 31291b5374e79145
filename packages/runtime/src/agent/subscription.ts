// Hands a session's events to the host at least once. How far it has got is in the log, like all other state.
import * as Cause from "effect/Cause"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { Memory, Revoke, Subscription } from "../api/context.ts"
import { checked } from "../api/message.ts"
import { AgentClosed, InvalidInput, warn } from "../errors.ts"
import { type EventOf, type EventType, eventTypes, type SessionEvent } from "../log/events.ts"
import { readEvents } from "../log/read.ts"
import type { Core } from "./core.ts"
import { invoke } from "./registry.ts"

const SPACE = "subscriptions"
const PATIENTLY = Schedule.union(Schedule.exponential("250 millis"), Schedule.spaced("1 minute"))

const isEventType = (type: string): true | string => eventTypes.has(type) || `"${type}" is no type of logged event`
const Plain = Schema.Struct({
  name: Schema.NonEmptyString,
  types: Schema.NonEmptyArray(Schema.String.pipe(Schema.filter(isEventType))),
})

/** Starts a subscription in an agent's scope. Throws `AgentClosed` or `InvalidInput`. */
export const subscribe = <Type extends EventType>(core: Core, subscription: Subscription<Type>): Revoke => {
  const { name } = checked(Plain, subscription, "subscription")
  if (core.isClosed) throw new AgentClosed({ session: core.id })
  if (core.subscribers.has(name)) {
    throw new InvalidInput({ message: `The agent has a subscription named "${name}" already. Choose another name.` })
  }

  const subscriber = new Subscriber(core, subscription)
  core.subscribers.set(name, subscriber)
  subscriber.start()

  return () => {
    if (core.subscribers.get(name) === subscriber) core.subscribers.delete(name)
    subscriber.stop()
  }
}

class Subscriber<Type extends EventType> {
  private readonly cursors: Memory<number>
  /** The `seq` of the last event that needs no handling. A new subscription owes nothing for the past. */
  private handled: number
  private behind = true
  private running = false
  private fiber: Fiber.RuntimeFiber<void> | undefined

  constructor(
    private readonly core: Core,
    private readonly subscription: Subscription<Type>,
  ) {
    this.cursors = core.handle.ctx.memory(SPACE)
    this.handled = this.cursors.get(subscription.name) ?? core.state.seq
  }

  /** Work begins before the event is committed, so that the same transaction marks the session as due. */
  staged(type: string): void {
    if (!this.subscription.types.some((wanted) => wanted === type)) return
    this.behind = true
    this.start()
  }

  start(): void {
    const { core } = this
    if (this.running || core.isClosed) return
    this.running = true
    this.fiber = core.work.start(this.catchUp())

    // Once the work has left its group, the session may no longer be due.
    const updateDue = Effect.suspend(() => (core.isClosed ? Effect.void : Effect.ignore(core.writer.flush())))
    core.host.fork(Effect.all([this.fiber.await, Effect.yieldNow(), updateDue]))
  }

  stop(): void {
    this.fiber?.unsafeInterruptAsFork(FiberId.none)
  }

  private catchUp(): Effect.Effect<void> {
    const { core } = this
    return Effect.gen(this, function* () {
      if (this.cursors.get(this.subscription.name) === undefined) yield* this.advance(this.handled)
      yield* core.watch.until(() => core.life !== "opening")

      while (this.behind) {
        this.behind = false
        for (const event of yield* this.persist(this.unhandled())) {
          yield* this.persist(invoke(() => this.subscription.handle(event)))
          yield* this.advance(event.seq)
        }
      }
      this.running = false
    })
  }

  private unhandled(): Effect.Effect<ReadonlyArray<EventOf<Type>>, unknown> {
    const { core } = this
    const { types } = this.subscription
    const isWanted = (event: SessionEvent): event is EventOf<Type> =>
      types.some((type) => type === event.type) && !(event.type === "memory.set" && event.space === SPACE)

    return Effect.gen(this, function* () {
      yield* Effect.ignore(core.writer.flush())
      const stored = readEvents(core.host.store, core.id, { after: this.handled, types: [...types, "session.forked"] })
      const events: ReadonlyArray<SessionEvent> = Chunk.toReadonlyArray(yield* Stream.runCollect(stored))
      // What came before a fork is its source's to handle.
      const forked = events.findLastIndex(({ type }) => type === "session.forked")
      return events.slice(Math.max(forked, 0)).filter(isWanted)
    })
  }

  private advance(seq: number): Effect.Effect<void> {
    this.handled = seq
    const { core, subscription } = this
    return core.record(() => core.log({ type: "memory.set", space: SPACE, key: subscription.name, value: seq }))
  }

  /** Tries until it succeeds, and warns of each failure. */
  private persist<A>(attempt: Effect.Effect<A, unknown>): Effect.Effect<A> {
    const what = `The subscription "${this.subscription.name}" of "${this.core.id}" failed, and will try again`
    return Effect.sandbox(attempt).pipe(
      Effect.tapError((cause) => Effect.sync(() => warn(what, Cause.squash(cause)))),
      Effect.retry(PATIENTLY),
      Effect.orDie,
    )
  }
}
