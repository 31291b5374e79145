import type { EventEmitter } from "node:events"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Agent } from "../api/agent.ts"
import type { Settings } from "../api/settings.ts"
import { AgentClosed } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { toEvent } from "../log/rows.ts"
import { type Row, STORE_RETRY_MS, type Store } from "../log/store.ts"
import type { Commit, WriteError, Writer } from "../log/writer.ts"
import type { Model } from "../model/model.ts"
import type { Prices } from "../model/prices.ts"
import { Journal, type JournalObserver, type Loaded } from "../session/journal.ts"
import type { State } from "../session/state.ts"
import type { Pace } from "../task/pace.ts"
import { Watch } from "../task/watch.ts"
import type { Directory } from "./directory.ts"
import { Fibers, type Fork } from "./fibers.ts"
import { Receipts } from "./receipts.ts"
import { Registry } from "./registry.ts"
import { Turnstile } from "./turnstile.ts"

/** What the agents of one runtime share. */
export interface Host {
  readonly store: Store
  readonly model: Model | undefined
  readonly prices: Prices
  readonly fork: Fork
  readonly pace: Pace
  readonly directory: Directory<Core>
  /** Signals, under a root's id, that its tree has committed events or closed an agent. */
  readonly news: EventEmitter
}

export interface Birth {
  readonly id: string
  readonly host: Host
  readonly writer: Writer
  readonly parent: Core | undefined
  readonly loaded: Loaded
  readonly settings: Settings
  readonly paused: boolean
  readonly makeHandle: (core: Core) => Agent
}

/** The live parts of an open agent. The functions in this folder work on it, and `handle` is what users get. */
export class Core implements JournalObserver {
  readonly id: string
  readonly host: Host
  readonly writer: Writer
  readonly parent: Core | undefined
  readonly root: Core
  /** Nearest first. */
  readonly ancestors: ReadonlyArray<Core>
  readonly settings: Settings
  readonly journal: Journal
  readonly registry: Registry
  readonly watch: Watch
  readonly handle: Agent

  readonly children = new Set<Core>()
  readonly receipts = new Receipts()
  readonly sends = new Turnstile()
  readonly subscribers = new Map<string, { staged(type: string): void }>()
  /** The agent's own fiber; the requests, tools and hooks of its step; and what extensions forked with `work`. */
  readonly loop: Fibers
  readonly activities: Fibers
  readonly work: Fibers
  /** One for each extension, closed last in, first out. */
  readonly scopes: Array<Scope.CloseableScope> = []

  life: "opening" | "open" | "draining" | "closing" | "closed" = "opening"
  paused: boolean
  /** Whether a call or some work of its parent's may be waiting for it, as one was running when it was spawned. */
  isAwaited = false
  /** Whether the tree was stored as due. Until its extensions have started, nothing else can tell. */
  dueAtOpen = false
  /** Whether the tree had work when it began to close, since closing hides that work. */
  dueAtClose: boolean | undefined
  private storeFailing = false

  constructor({ id, host, writer, parent, loaded, settings, paused, makeHandle }: Birth) {
    this.id = id
    this.host = host
    this.writer = writer
    this.parent = parent
    this.root = parent?.root ?? this
    this.ancestors = parent ? [parent, ...parent.ancestors] : []
    this.settings = settings
    this.paused = paused
    this.watch = new Watch(parent?.watch)
    this.journal = new Journal(id, loaded, writer, this)
    this.registry = new Registry(parent?.registry, settings.inherit)
    this.loop = new Fibers(host.fork, this.watch)
    this.activities = new Fibers(host.fork, this.watch)
    this.work = new Fibers(host.fork, this.watch)
    this.handle = makeHandle(this)
  }

  get state(): State {
    return this.journal.state
  }

  /** This agent and its open descendants, parents first. */
  get subtree(): ReadonlyArray<Core> {
    return [this, ...[...this.children].flatMap((child) => child.subtree)]
  }

  get isClosed(): boolean {
    return this.life === "closing" || this.life === "closed"
  }

  /** Runs what a caller asked for, unless the agent is closed. `act` checks and appends in one synchronous step. */
  whileOpen<A, E>(act: () => Effect.Effect<A, E>): Effect.Effect<A, E | AgentClosed> {
    return Effect.suspend(
      (): Effect.Effect<A, E | AgentClosed> => (this.isClosed ? new AgentClosed({ session: this.id }) : act()),
    )
  }

  /** Logs what cannot be had again, such as a result, and keeps trying while the store is down. */
  record(append: () => Commit): Effect.Effect<void> {
    return Effect.catchAll(Effect.suspend(append), ({ _tag }) =>
      _tag === "StoreError" ? Effect.delay(this.record(append), STORE_RETRY_MS) : Effect.void,
    )
  }

  log(...drafts: ReadonlyArray<Draft>): Commit {
    return this.journal.append(drafts)
  }

  changed(): void {
    this.watch.changed()
  }

  staged(rows: ReadonlyArray<Row>): void {
    for (const subscriber of this.subscribers.values()) for (const { type } of rows) subscriber.staged(type)
    this.watch.changed()
  }

  committed(rows: ReadonlyArray<Row>): void {
    this.storeFailing = false
    // Listeners get their own copy of each event, so that none can alter the transcript.
    for (const row of rows) if (this.registry.listeners.items.length > 0) this.registry.notify(toEvent(row))
    this.receipts.settle(rows)
    this.host.news.emit(`tree:${this.root.id}`)
    this.watch.changed()
  }

  rolledBack(error: WriteError): void {
    // A listener may write, so it hears of this only when every journal of the tree has been rolled back.
    const notify = (): void => this.registry.notify({ type: "store.failed", session: this.id, text: error.message })
    if (!this.storeFailing) queueMicrotask(notify)
    this.storeFailing = true
    this.watch.changed()
  }
}
