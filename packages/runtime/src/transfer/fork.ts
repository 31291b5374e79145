import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Host } from "../agent/host.ts"
import { checkId, checking, newId } from "../check.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { deletionCheck, readBlobs, readEvents, requireSession } from "../log/read.ts"
import type { Mail, SessionInfo, Store } from "../log/store.ts"
import { cancellation } from "../session/decide.ts"
import { adopt, moveTimers, NO_TIMERS, type Timers } from "./move-timers.ts"
import { newTree } from "./write-tree.ts"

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
  const stillExists = yield* deletionCheck(store, from)

  const write = (timers: Timers, mail: ReadonlyArray<Mail>): Effect.Effect<void, WakelineError> =>
    Effect.gen(function* () {
      const tree = yield* newTree(store, id)
      const log = (drafts: ReadonlyArray<Draft>): Effect.Effect<void, WakelineError> => {
        const [first, time] = [tree.stateOf(id).seq + 1, now()]
        return tree.addEvents(
          id,
          drafts.map((draft, index) => ({ session: id, seq: first + index, time, ...draft })),
        )
      }

      const prefix = readEvents(store, from, { through: at })
      yield* Stream.runForEachChunk(prefix, (page) => tree.addEvents(id, Chunk.toReadonlyArray(page)))
      yield* Stream.runForEach(readBlobs(store, from, at), (blob) => tree.addBlob({ ...blob, session: id }))
      yield* stillExists
      yield* log([{ type: "session.forked", from }, ...adopt(tree.stateOf(id), timers)])
      // All that was open in the prefix is cancelled, so that opening the fork repeats no side effect.
      yield* log(cancellation(tree.stateOf(id)))
      yield* tree.commit(mail)
    }).pipe(Effect.scoped)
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
