import { createHash } from "node:crypto"
import * as Effect from "effect/Effect"
import type { StoreError } from "../errors.ts"
import type { Draft, SessionEvent } from "../log/events.ts"
import { findEvent, readPage } from "../log/read.ts"
import { decodeRows, rowOf, toEvent } from "../log/rows.ts"
import type { InboxSize, Listing, Row, Store } from "../log/store.ts"
import type { Commit, Contribution, Contributor, OpenBatch, WriteError, Writer } from "../log/writer.ts"
import { wakeTimeOf } from "./alarms.ts"
import { allCalls, waitsForAnswer } from "./calls.ts"
import { foldAll } from "./fold.ts"
import { isWorking } from "./moves.ts"
import { decodeSnapshot, encodeSnapshot } from "./snapshot.ts"
import { SnapshotSchedule } from "./snapshot-schedule.ts"
import { initialState, type State } from "./state.ts"

const ROW_OVERHEAD = 100

/** A session as it was read from the store. */
export interface Loaded {
  readonly state: State
  /** The size of the rows after the snapshot. */
  readonly tailBytes: number
}

export const NEW_SESSION: Loaded = { state: initialState, tailBytes: 0 }

const sizeOf = (rows: ReadonlyArray<Row>): number => rows.reduce((sum, { body }) => sum + body.length + ROW_OVERHEAD, 0)

/** Gives a session's state as its log has it. */
export type Loader = (store: Store, session: string) => Effect.Effect<Loaded, StoreError>

/** Folds a session from its snapshot on, or from an `earlier` fold. One that does not exist has the initial state. */
export const load = Effect.fnUntraced(function* (
  store: Store,
  session: string,
  earlier?: Loaded,
): Effect.fn.Return<Loaded, StoreError> {
  const snapshot = earlier ? undefined : yield* store.snapshot(session)
  let state = earlier?.state ?? (snapshot && decodeSnapshot(snapshot.body)) ?? initialState
  let tailBytes = earlier?.tailBytes ?? 0

  while (true) {
    const { rows, isFull } = yield* readPage(store, session, { after: state.seq })
    state = foldAll(state, yield* decodeRows(rows, state.seq))
    tailBytes += sizeOf(rows)
    if (!isFull) return { state, tailBytes }
  }
})

const isAsking = (state: State): boolean => allCalls(state).some(waitsForAnswer)

/** What the store indexes of a session. */
export const listingOf = (id: string, state: State): Listing => {
  const { parent, title, definition, params, user } = state
  return {
    id,
    parent,
    title,
    definition,
    params,
    user,
    asking: isAsking(state),
    wakeAt: parent === null ? wakeTimeOf(state) : undefined,
  }
}

/** What the store needs to hold mail to the inbox's limits. */
export const inboxSizeOf = (session: string, state: State): InboxSize => ({
  session,
  count: state.inbox.length,
  bytes: state.inboxBytes,
  idle: !isWorking(state),
})

/** The name of a blob. */
export const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex")

/** Hears what becomes of a journal's rows. */
export interface JournalObserver {
  /** These rows have changed `state`, and are on their way to the store. */
  readonly staged: (rows: ReadonlyArray<Row>) => void
  readonly committed: (rows: ReadonlyArray<Row>) => void
  readonly rolledBack: (error: WriteError) => void
}

/**
 * A session's log and its fold. `append` moves `state` at once, so that deciding and applying are one synchronous
 * step. Whoever acts on an event waits for its commit first, and a failed commit takes `state` back.
 */
export class Journal implements Contributor {
  state: State
  /** As of the last commit. */
  durable: State
  private tailBytes: number
  private leaving = false
  private readonly schedule = new SnapshotSchedule()

  constructor(
    readonly session: string,
    loaded: Loaded,
    private readonly writer: Writer,
    private readonly observer?: JournalObserver,
  ) {
    this.state = this.durable = loaded.state
    this.tailBytes = loaded.tailBytes
  }

  append(drafts: ReadonlyArray<Draft>, blobs: ReadonlyArray<Uint8Array> = []): Commit {
    const { session } = this
    const time = this.writer.now()
    // All or none, since a state that is ahead of its rows would leave a gap in the log.
    const first = this.state.seq + 1
    const rows = drafts.map((draft, index) => rowOf(session, first + index, time, draft))
    this.state = foldAll(this.state, drafts)
    const stored = blobs.map((bytes) => ({ session, hash: hashOf(bytes), seq: this.state.seq, bytes }))
    const commit = this.writer.stage(this, rows, stored)
    this.observer?.staged(rows)
    return commit
  }

  /** For a close: stages a snapshot, if it would make the next open quicker. */
  leave(): Commit | undefined {
    this.leaving = this.schedule.isDueAtClose(this.state, this.tailBytes)
    return this.leaving ? this.append([]) : undefined
  }

  /** The event with this key, committed or not. */
  find(key: string): Effect.Effect<SessionEvent | undefined, StoreError> {
    return Effect.suspend(() => {
      const staged = this.writer.find(this, key)
      return staged ? Effect.succeed(toEvent(staged)) : findEvent(this.writer.store, this.session, key)
    })
  }

  seal({ rows, blobs }: Contribution, batch: OpenBatch): () => void {
    const { session, state, durable } = this
    const relisted =
      durable.seq === 0 ||
      state.title !== durable.title ||
      isAsking(state) !== isAsking(durable) ||
      wakeTimeOf(state) !== wakeTimeOf(durable) ||
      rows.some(({ type }) => type === "session.defined")
    const tailBytes = this.tailBytes + sizeOf(rows)
    const hasCompacted = rows.some(({ type }) => type === "compaction.finished")
    const snapshots = this.leaving || this.schedule.isDue(state, tailBytes, hasCompacted)

    for (const row of rows) batch.rows.push(row)
    batch.blobs.push(...blobs)
    if (relisted) batch.listings.push(listingOf(session, state))
    if (state.inbox.length + durable.inbox.length > 0) batch.inboxes.push(inboxSizeOf(session, state))
    if (snapshots) batch.snapshots.push({ session, seq: state.seq, body: encodeSnapshot(state) })

    return () => {
      this.durable = state
      this.tailBytes = snapshots ? 0 : tailBytes
      this.observer?.committed(rows)
    }
  }

  rollBack(error: WriteError): void {
    this.state = this.durable
    this.observer?.rolledBack(error)
  }
}
