import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { messageOf, type SessionBusy, StoreError } from "../errors.ts"
import { Once } from "../once.ts"
import { isOutage } from "./outage.ts"
import { type Batch, type Blob, type Lease, type Row, STORE_RETRY_MS, type Store } from "./store.ts"
import { Wakeup } from "./wakeup.ts"

/** Why a commit failed. `SessionBusy` means that another owner has taken the tree. */
export type WriteError = StoreError | SessionBusy

/** Waits until what was staged is durable. */
export type Commit = Effect.Effect<void, WriteError>

/** One session's part of a batch. */
export interface Contribution {
  readonly rows: Array<Row>
  readonly blobs: Array<Blob>
}

/** A batch that the journals are still adding to. */
export type OpenBatch = {
  -readonly [Part in keyof Batch]: Batch[Part] extends ReadonlyArray<infer Item> ? Array<Item> : Batch[Part]
}

export const emptyBatch = (): OpenBatch => ({
  listings: [],
  rows: [],
  blobs: [],
  snapshots: [],
  mail: [],
  inboxes: [],
  due: undefined,
})

/** What the writer needs of a session's journal. */
export interface Contributor {
  /** Adds its rows, blobs and listing to a batch that is about to be written. Gives what to call once that is stored. */
  readonly seal: (contribution: Contribution, batch: OpenBatch) => () => void
  /** Forgets all that is not committed. */
  readonly rollBack: (error: WriteError) => void
}

interface Staged {
  readonly contributions: Map<Contributor, Contribution>
  readonly done: Once<void, WriteError>
}

interface WriterOptions {
  readonly store: Store
  readonly lease: Lease
  /** Whether the tree is stored as due, if that is known, and whether it is due now. */
  readonly wasDue: boolean | undefined
  readonly isDue: () => boolean
  /** Called when no later write can succeed: another owner has taken the tree, or the database is gone. */
  readonly onLost: (error: WriteError) => void
  /** The time that events are stamped with. */
  readonly now: () => number
  readonly run: (effect: Effect.Effect<void>) => void
}

/**
 * Writes one tree of sessions. All that is staged in one tick of the event loop, or while a write is under way,
 * lands in one transaction. When a write fails, all that was staged after it is rolled back too.
 */
export class Writer {
  /** Why the last write failed, until one succeeds. */
  failure: WriteError | undefined

  private gathering: Staged | undefined
  private writing: Staged | undefined
  /** The `due` flag that the store has, or is being given. */
  private due: boolean | undefined
  /** The `due` flag as it was when a close began. It derives from the tasks, which a close stops. */
  private finalDue: boolean | undefined
  /** Whether the store may hold a write that was rolled back here. The next one that it answers settles that. */
  private inDoubt = false
  private doubtTimer: NodeJS.Timeout | undefined
  released = false
  /** Wakes the fiber that writes, while there is one. */
  private wakeup: Wakeup | undefined

  constructor(private readonly options: WriterOptions) {
    this.due = options.wasDue
  }

  get store(): Store {
    return this.options.store
  }

  now(): number {
    return this.options.now()
  }

  stage(from: Contributor, rows: ReadonlyArray<Row>, blobs: ReadonlyArray<Blob>): Commit {
    const { contributions, done } = this.gather()
    const contribution = contributions.get(from) ?? { rows: [], blobs: [] }
    for (const row of rows) contribution.rows.push(row)
    contribution.blobs.push(...blobs)
    contributions.set(from, contribution)
    return done.await
  }

  /** Waits until all that is staged now is stored, and the tree's `due` flag is up to date. */
  flush(): Commit {
    const last = this.isDueStale() ? this.gather() : (this.gathering ?? this.writing)
    return last ? last.done.await : Effect.void
  }

  /** Like `flush`, but always writes, and so finds out whether the store holds a write that this writer rolled back. */
  confirm(): Commit {
    return this.gather().done.await
  }

  /** Has the `due` flag written in the next tick if it has changed, as it can without any event. */
  checkDue(): void {
    if (this.gathering === undefined && this.isDueStale()) this.writeSoon()
  }

  freezeDue(): void {
    this.finalDue = this.isDue()
  }

  release(): Effect.Effect<void, StoreError> {
    this.released = true
    this.wakeup?.request()
    return this.options.store.release(this.options.lease)
  }

  /** A staged row, which the store cannot find yet. */
  find(from: Contributor, key: string): Row | undefined {
    const within = (staged: Staged | undefined) => staged?.contributions.get(from)?.rows.find((row) => row.key === key)
    return within(this.gathering) ?? within(this.writing)
  }

  private isDue(): boolean {
    return this.finalDue ?? this.options.isDue()
  }

  private isDueStale(): boolean {
    return this.failure === undefined && !this.released && this.due !== this.isDue()
  }

  private gather(): Staged {
    if (this.gathering === undefined) {
      this.gathering = { contributions: new Map(), done: new Once() }
      this.writeSoon()
    }
    return this.gathering
  }

  private writeSoon(): void {
    if (this.wakeup === undefined) {
      this.wakeup = new Wakeup()
      this.options.run(this.keepWriting(this.wakeup))
    }
    this.wakeup.request()
  }

  /** A tree with work due will write again soon, so its fiber stays. An idle tree has none. */
  private keepWriting(wakeup: Wakeup): Effect.Effect<void> {
    const round = Effect.flatMap(wakeup.await, () => this.write())
    const rounds: Effect.Effect<void> = Effect.flatMap(round, () => {
      if (wakeup.isRequested || (this.due && !this.released)) return rounds
      this.wakeup = undefined
      return Effect.void
    })
    return rounds
  }

  private write(): Effect.Effect<void> {
    const staged = this.gathering ?? (this.isDueStale() ? this.gather() : undefined)
    if (staged === undefined) return Effect.void
    this.writing = staged
    this.gathering = undefined

    const due = this.isDue()
    const batch = emptyBatch()
    if (due !== this.due) batch.due = due
    const confirmations = [...staged.contributions].map(([from, contribution]) => from.seal(contribution, batch))
    this.due = due
    const appended = Effect.catchAllDefect(
      Effect.suspend(() => this.options.store.append(this.options.lease, batch)),
      (cause) => new StoreError({ reason: "unavailable", message: `A write failed: ${messageOf(cause)}`, cause }),
    )

    return Effect.match(appended, {
      onFailure: (error) => this.fail(error),
      onSuccess: () => {
        this.writing = this.failure = undefined
        this.inDoubt = false
        for (const confirm of confirmations) confirm()
        staged.done.settle(Exit.void)
      },
    })
  }

  private fail(error: WriteError): void {
    const lost = [this.writing, this.gathering].filter((staged) => staged !== undefined)
    this.writing = this.gathering = undefined
    this.failure = error
    this.due = undefined
    // What was rolled back has to be done again.
    if (this.finalDue === false) this.finalDue = true
    for (const { contributions } of lost) for (const from of contributions.keys()) from.rollBack(error)
    for (const { done } of lost) done.settle(Exit.fail(error))
    this.inDoubt = error._tag === "StoreError" && (this.inDoubt || error.inDoubt === true)
    if (this.inDoubt) this.settleDoubtSoon()
    if (!isOutage(error)) this.options.onLost(error)
  }

  /** Forces a write. Without one, an idle agent would never learn that a message which it rolled back was stored. */
  private settleDoubtSoon(): void {
    clearTimeout(this.doubtTimer)
    this.doubtTimer = setTimeout(() => this.inDoubt && !this.released && this.gather(), STORE_RETRY_MS).unref()
  }
}
