import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Host } from "../agent/host.ts"
import { checkId, checking, newId } from "../check.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { Draft, SessionEvent } from "../log/events.ts"
import { readEvents, requireSession } from "../log/read.ts"
import type { Mail, SessionInfo, Store } from "../log/store.ts"
import { cancellation } from "../session/decide.ts"
import { fold } from "../session/fold.ts"
import { initialState, type State } from "../session/state.ts"
import { adopt, moveTimers, NO_TIMERS, type Timers } from "./move-timers.ts"
import { writeTree } from "./write-tree.ts"

export interface ForkOptions {
  /** The last event to keep. By default, all. */
  readonly at?: number | undefined
  /** Keep what came before this turn, in place of `at`. */
  readonly beforeTurn?: number | undefined
  /** The id of the new session. */
  readonly as?: string | undefined
  /** Moves the timed messages and schedules that the source has now to the fork. The source must not be open. */
  readonly moveTimers?: boolean | undefined
}

/** A fork gets its own copy of the prefix, so that it stays whole whatever becomes of its source. */
export const forkSession = Effect.fnUntraced(function* (
  host: Host,
  from: string,
  options: ForkOptions,
): Effect.fn.Return<{ id: string; at: number }, WakelineError> {
  const { store, now } = host
  const id = yield* checking(() => (options.as === undefined ? newId() : checkId(options.as, "session id")))
  const source = yield* requireSession(store, from)
  const at = yield* forkPoint(store, source, options)
  const prefix = yield* Stream.runCollect(readEvents(store, from, { through: at }))
  const blobs = yield* store.blobs(from)

  const write = (timers: Timers, mail: ReadonlyArray<Mail>): Effect.Effect<void, WakelineError> =>
    writeTree(store, {
      root: id,
      logs: new Map([[id, branch(Chunk.toReadonlyArray(prefix), from, id, now(), timers)]]),
      blobs: blobs.filter(({ seq }) => seq <= at).map((blob) => ({ ...blob, session: id })),
      mail,
    })
  yield* options.moveTimers ? moveTimers(host, source, write) : write(NO_TIMERS, [])
  return { id, at }
})

const forkPoint = (
  store: Store,
  { id, seq }: SessionInfo,
  { at, beforeTurn }: ForkOptions,
): Effect.Effect<number, WakelineError> => {
  const refuse = (message: string): InvalidInput => new InvalidInput({ message })
  if (beforeTurn === undefined) {
    const point = at ?? seq
    return Number.isInteger(point) && point >= 1 && point <= seq
      ? Effect.succeed(point)
      : refuse(`Session "${id}" has no event ${point}. Fork at 1 to ${seq}.`)
  }
  if (at !== undefined) return refuse("Fork at an event or before a turn, not both.")

  return readEvents(store, id, { types: ["turn.started"] }).pipe(
    Stream.find(({ turn }) => turn === beforeTurn),
    Stream.runHead,
    Effect.flatMap(
      Option.match({
        onSome: (start) => Effect.succeed(start.seq - 1),
        onNone: () => refuse(`Session "${id}" has no turn ${beforeTurn}. Turns count from 1.`),
      }),
    ),
  )
}

/** The prefix, and then a cancel of all that was open in it, so that opening the fork repeats no side effect. */
const branch = (
  prefix: ReadonlyArray<SessionEvent>,
  from: string,
  session: string,
  time: number,
  timers: Timers,
): ReadonlyArray<SessionEvent> => {
  const events = prefix.map((event) => ({ ...event, session }))
  let state: State = events.reduce(fold, initialState)
  const log = (drafts: ReadonlyArray<Draft>): void => {
    for (const draft of drafts) {
      const event: SessionEvent = { session, seq: state.seq + 1, time, ...draft }
      events.push(event)
      state = fold(state, event)
    }
  }

  log([{ type: "session.forked", from }, ...adopt(state, timers)])
  log(cancellation(state))
  return events
}
