import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Agent } from "../api/agent.ts"
import type { Settings } from "../api/settings.ts"
import { AgentClosed, warn } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import { isOutage, pauseForStore, throughOutage } from "../log/outage.ts"
import type { OutputDelta } from "../log/part.ts"
import { toEvent } from "../log/rows.ts"
import type { Row } from "../log/store.ts"
import type { Commit, WriteError, Writer } from "../log/writer.ts"
import { childAlarm } from "../session/alarms.ts"
import { Journal, type JournalObserver, type Loaded } from "../session/journal.ts"
import type { State } from "../session/state.ts"
import { Mutex } from "../task/mutex.ts"
import type { Task, Wait } from "../task/task.ts"
import type { Host } from "./host.ts"
import { Lifecycle } from "./lifecycle.ts"
import { Receipts } from "./receipts.ts"
import { Registry } from "./registry.ts"

/** What a root agent and its descendants share. */
interface Tree {
  readonly root: string
  readonly writer: Writer
  /** Held from reading a closed child's log until that child is open, or what was added to it is committed. */
  readonly closedLogs: Mutex
  /** A cache of the closed children that have no work left. A log of format 1 does not say so when a child closes. */
  readonly finished: Set<string>
}

/** Each is forked from the one that owns it. `open.ts` has the order in which they end. */
interface Scopes {
  readonly own: Scope.CloseableScope
  readonly extensions: Scope.CloseableScope
  readonly children: Scope.Scope
}

/** What an agent is made from. */
export interface Parts {
  readonly id: string
  readonly host: Host
  readonly tree: Tree
  readonly parent: LiveAgent | undefined
  readonly loaded: Loaded
  readonly settings: Settings
  readonly paused: boolean
  /** Whether it works for its parent's turn, and not for the host. */
  readonly isDelegated: () => boolean
}

/** The parts of an open agent, each with its own state. `handle` is what users get. */
export class LiveAgent implements JournalObserver {
  readonly id: string
  readonly host: Host
  readonly tree: Tree
  readonly parent: LiveAgent | undefined
  /** Nearest first. */
  readonly ancestors: ReadonlyArray<LiveAgent>
  readonly settings: Settings
  readonly isDelegated: () => boolean

  /** Its node in the task tree, and the group under it that holds the running request or calls. */
  readonly task: Task
  readonly step: Task
  readonly lifecycle: Lifecycle
  readonly journal: Journal
  readonly registry: Registry
  readonly handle: Agent
  /** The open children. One that is closing stays here until its log is saved. */
  readonly children = new Set<LiveAgent>()
  readonly receipts = new Receipts()
  /** Keeps sends, mail, answers and cancels in the order in which they came. */
  readonly inputs = new Mutex()
  readonly #forCommit: Wait = { reason: "commit", activity: () => (this.tree.writer.failure ? "busy" : "idle") }
  #storeFailing = false

  constructor(
    parts: Parts,
    readonly scopes: Scopes,
    makeHandle: (agent: LiveAgent) => Agent,
  ) {
    const { id, host, tree, parent, settings } = parts
    this.id = id
    this.host = host
    this.tree = tree
    this.parent = parent
    this.ancestors = parent ? [parent, ...parent.ancestors] : []
    this.settings = settings
    this.isDelegated = parts.isDelegated

    this.task = (parent ?? host).task.group({ kind: "agent", name: `agent "${id}"` })
    this.step = this.task.group({ kind: "step", name: "The step", recover: this.giveUp })
    this.lifecycle = new Lifecycle(parts.paused, this.task.watch)
    this.journal = new Journal(id, parts.loaded, tree.writer, this)
    this.registry = new Registry(parent?.registry, settings.inherit)
    this.handle = makeHandle(this)
  }

  get state(): State {
    return this.journal.state
  }

  get root(): LiveAgent {
    return this.ancestors.at(-1) ?? this
  }

  /** This agent and its open descendants, parents first. */
  get subtree(): ReadonlyArray<LiveAgent> {
    return [this, ...[...this.children].flatMap((child) => child.subtree)]
  }

  /** From the moment that it begins to close. */
  get isClosed(): boolean {
    return this.task.isStopped
  }

  /** Runs what a caller asked for, unless the agent is closed. `act` checks and appends in one synchronous step. */
  whileOpen<A, E>(act: () => Effect.Effect<A, E>): Effect.Effect<A, E | AgentClosed> {
    return Effect.suspend(
      (): Effect.Effect<A, E | AgentClosed> => (this.isClosed ? new AgentClosed({ session: this.id }) : act()),
    )
  }

  log(...drafts: ReadonlyArray<Draft>): Commit {
    return this.journal.append(drafts)
  }

  /** Logs what cannot be had again, such as a result, and keeps trying while the store is down. Any other failure closes the agent. */
  record(append: () => Commit): Effect.Effect<void> {
    return Effect.ignore(throughOutage(Effect.suspend(append)))
  }

  /** Records events for a task. A stopped one is interrupted a moment later, and must log nothing in that moment. */
  recordFor(task: Task, ...drafts: ReadonlyArray<Draft>): Effect.Effect<void> {
    return this.record(() => (task.isStopped ? Effect.interrupt : this.journal.append(drafts)))
  }

  /** Records the last thing that a task does. The task counts as idle from now, so the same commit can clear `due`. */
  conclude(task: Task, append: () => Commit): Effect.Effect<void> {
    const commit = append()
    const goOn = task.wait(this.#forCommit)
    return Effect.catchAll(commit, (error) => {
      goOn()
      return isOutage(error) ? Effect.flatMap(pauseForStore, () => this.conclude(task, append)) : Effect.void
    })
  }

  /** Passes output that is still streaming to listeners and readers. */
  stream(delta: OutputDelta): void {
    this.host.streaming.add(this.tree.root, this.state.seq, delta)
    this.registry.notify(delta)
  }

  /** Stops every task of the subtree. */
  stop(): void {
    if (this.isClosed) return
    if (this.parent === undefined) this.tree.writer.freezeDue()
    this.task.stop()
    this.host.streaming.end(this.tree.root, ({ session }) => this.subtree.some(({ id }) => id === session))
    this.task.watch.changed()
  }

  /** The scope is closed in a fiber of its own, so that interrupting the caller cannot leave it half closed. */
  close(): Effect.Effect<void> {
    return Effect.suspend(() => {
      if (!this.isClosed) {
        this.stop()
        this.host.fork(Scope.close(this.scopes.own, Exit.void))
      }
      return this.task.ended
    })
  }

  /** For a failure that cannot be logged. The session is whole, and goes on at its next open. */
  readonly giveUp = (error: unknown): Effect.Effect<void> => {
    warn(`The loop of "${this.id}" failed, so the agent was closed`, error)
    return this.close()
  }

  staged(rows: ReadonlyArray<Row>): void {
    const alarm = this.parent && childAlarm(this.parent.state, this.id, this.state)
    if (alarm?.length) this.parent?.journal.append(alarm)
    for (const subscription of this.registry.subscriptions.items) subscription.staged(rows)
    this.task.watch.changed()
  }

  committed(rows: ReadonlyArray<Row>): void {
    this.#storeFailing = false
    // Listeners get their own copy of each event, so that none can alter the transcript.
    for (const row of rows) if (this.registry.listeners.items.length > 0) this.registry.notify(toEvent(row))
    this.receipts.settle(rows)
    this.host.streaming.committed(this.tree.root, rows)
    this.host.news.emit(`tree:${this.tree.root}`)
    this.task.watch.changed()
  }

  rolledBack(error: WriteError): void {
    // A listener may write, so it hears of this only when every journal of the tree has been rolled back.
    const notify = (): void => this.registry.notify({ type: "store.failed", session: this.id, text: error.message })
    if (!this.#storeFailing) queueMicrotask(notify)
    this.#storeFailing = true
    this.task.watch.changed()
  }
}
