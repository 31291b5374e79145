// Stores sessions that are all new. They are written a part at a time, and appear together or not at all.
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Scope from "effect/Scope"
import { backgroundCalls } from "../agent/background-calls.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { SessionEvent } from "../log/events.ts"
import { toRow } from "../log/rows.ts"
import type { Blob, Lease, Mail, Row, Store } from "../log/store.ts"
import { foldAll } from "../session/fold.ts"
import { inboxSizeOf, listingOf } from "../session/journal.ts"
import { isDue } from "../session/moves.ts"
import { encodeSnapshot } from "../session/snapshot.ts"
import { initialState, type State } from "../session/state.ts"
import { backgroundTasks } from "../subagent/ledger.ts"
import { yieldToEventLoop } from "../task/yield.ts"

type Attempt<A = void> = Effect.Effect<A, WakelineError>

/** What gathers before it is staged. A smaller tree takes one commit. */
const PART = { rows: 1000, bytes: 512 * 1024 }

const refuseKnown = (store: Store, id: string): Attempt =>
  Effect.flatMap(Effect.zipRight(yieldToEventLoop, store.session(id)), (known) =>
    known
      ? new InvalidInput({ message: `Session "${id}" exists already. Delete it, or use another id or database.` })
      : Effect.void,
  )

/** Background work counts until it is reported. A fork's copy of the entry names its source, and does not. */
const hasWork = (id: string, state: State): boolean =>
  isDue(state) ||
  state.background.length > 0 ||
  backgroundCalls.entriesIn(state).includes(id) ||
  backgroundTasks.entriesIn(state).some(({ owner }) => owner === id)

/** A tree that is being written. It holds each session's state, and at most one part. */
export class NewTree {
  private readonly states = new Map<string, State>()
  private readonly compacted = new Set<string>()
  private rows: Array<Row> = []
  private blobs: Array<Blob> = []
  private bytes = 0

  constructor(
    private readonly store: Store,
    private readonly lease: Lease,
  ) {}

  stateOf(id: string): State {
    return this.states.get(id) ?? initialState
  }

  /** Takes the next events of a session. A parent comes before its children. */
  addEvents(id: string, events: ReadonlyArray<SessionEvent>): Attempt {
    return Effect.gen(this, function* () {
      if (!this.states.has(id)) yield* refuseKnown(this.store, id)
      this.states.set(id, foldAll(this.stateOf(id), events))
      for (const event of events) {
        if (event.type === "compaction.finished") this.compacted.add(id)
        const row = toRow({ ...event, session: id })
        this.rows.push(row)
        this.bytes += row.body.length
        if (this.isFull) yield* this.stage()
      }
    })
  }

  addBlob(blob: Blob): Attempt {
    return Effect.suspend(() => {
      this.blobs.push(blob)
      this.bytes += blob.bytes.length
      return this.isFull ? this.stage() : Effect.void
    })
  }

  commit(mail: ReadonlyArray<Mail>): Attempt {
    return Effect.gen(this, function* () {
      const states = [...this.states]
      const snapshots = yield* Effect.forEach(this.compacted, (session) => {
        const state = this.stateOf(session)
        return Effect.map(yieldToEventLoop, () => ({ session, seq: state.seq, body: encodeSnapshot(state) }))
      })
      yield* this.store.append(this.lease, {
        listings: states.map(([id, state]) => listingOf(id, state)),
        rows: this.rows,
        blobs: this.blobs,
        snapshots,
        mail,
        inboxes: states.map(([id, state]) => inboxSizeOf(id, state)),
        due: states.some(([id, state]) => hasWork(id, state)),
      })
    })
  }

  private get isFull(): boolean {
    return this.rows.length >= PART.rows || this.bytes >= PART.bytes
  }

  private stage(): Attempt {
    const { rows, blobs } = this
    this.rows = []
    this.blobs = []
    this.bytes = 0
    return this.store.stage(this.lease, { rows, blobs })
  }
}

/** Begins a tree. Unless it is committed before the scope ends, nothing of it stays. */
export const newTree = Effect.fnUntraced(function* (
  store: Store,
  root: string,
): Effect.fn.Return<NewTree, WakelineError, Scope.Scope> {
  yield* refuseKnown(store, root)
  const lease = yield* Effect.acquireRelease(store.claim(root), (lease, exit) =>
    Effect.ignore(Effect.zipRight(store.release(lease), Exit.isSuccess(exit) ? Effect.void : store.sweep)),
  )
  return new NewTree(store, lease)
})

/** Stores one new session whose events are all at hand. */
export const writeSession = (
  store: Store,
  id: string,
  events: ReadonlyArray<SessionEvent>,
  blobs: Iterable<Blob> = [],
): Attempt =>
  Effect.gen(function* () {
    const tree = yield* newTree(store, id)
    yield* tree.addEvents(id, events)
    for (const blob of blobs) yield* tree.addBlob(blob)
    yield* tree.commit([])
  }).pipe(Effect.scoped)
