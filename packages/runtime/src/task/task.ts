// The tree of all that runs: a runtime, its agents, their children, and the requests, calls and work of each.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as FiberRef from "effect/FiberRef"
import * as FiberRefs from "effect/FiberRefs"
import type { RunForkOptions } from "effect/Runtime"
import { warn } from "../errors.ts"
import { Once } from "../once.ts"
import { type Activity, mostOf } from "./activity.ts"
import { Watch } from "./watch.ts"

export type Fork = <A, E>(effect: Effect.Effect<A, E>, options?: RunForkOptions) => Fiber.RuntimeFiber<A, E>

export interface Wait {
  /** A call is taken to wait for a child that it spawned with `call`, even if it awaits nothing. That is `declared`. */
  readonly reason: "child" | "declared" | "slot" | "commit" | "ask" | "time" | "signal"
  /** The task's activity while it waits. It usually depends on the thing that it waits for. */
  readonly activity: () => Activity
}

/** Ends a wait. It may give what the task has to await before it goes on. */
export type EndWait = () => Effect.Effect<unknown, unknown> | undefined

export interface TaskSpec {
  /** An agent cannot go on without a `step`, `hook` or `set-up` task. */
  readonly kind: "agent" | "step" | "hook" | "set-up" | "work" | "service"
  /** The subject of a warning about it, such as "The model". Background work is also found by it. */
  readonly name: string
  /** Overrides the usual rule, by which a task is busy whenever its fiber is not in a `wait`. */
  readonly activity?: (() => Activity | undefined) | undefined
  /** The next open will not run it again. So even while it only waits, unloading would lose its work. */
  readonly unrepeatable?: boolean | undefined
  /** Runs in its place if it fails. Without this, a failure is a process warning. */
  readonly recover?: ((error: unknown, task: Task) => Effect.Effect<void>) | undefined
  /** Called as each wait begins. What it returns is called as that wait ends. */
  readonly onWait?: ((wait: Wait) => EndWait | undefined) | undefined
}

/** The task on whose behalf a fiber runs. */
export interface Caller {
  readonly task: Task
  /** Promise code may call a method and never await it. This resolves once it does await it. */
  readonly awaited?: Promise<void>
  /** Promise code cannot be interrupted, so it may go on calling after its signal has aborted. This says if it has. */
  readonly isAborted?: () => boolean
}

/** Set in each task's fiber, and by the Promise API for the host's code. */
export const currentCaller: FiberRef.FiberRef<Caller | undefined> = FiberRef.unsafeMake<Caller | undefined>(undefined, {
  join: (parent) => parent,
})

/** How long a stopped task may take to clean up before it is left behind. */
const GRACE_MS = 2000

const NONE: ReadonlySet<Task> = new Set()

/** A fiber, or a group with none, and the tasks that it owns. They are stopped when it stops or ends. */
export class Task {
  /** The nearest agent's node, or the root of the tree. */
  readonly agent: Task
  /** Signals every change in that agent's subtree. */
  readonly watch: Watch

  #children: Set<Task> | undefined
  #waits: ReadonlyArray<Wait> = []
  #fiber: Fiber.RuntimeFiber<unknown, unknown> | undefined
  #isRunning = false
  #isStopped: boolean
  #hasEnded = false
  #grace: NodeJS.Timeout | undefined
  #ended: Once | undefined

  private constructor(
    readonly spec: TaskSpec,
    readonly owner: Task | undefined,
    private readonly run: Fork,
  ) {
    const within = spec.kind === "agent" ? undefined : owner
    this.agent = within?.agent ?? this
    this.watch = within?.watch ?? new Watch(owner?.watch)
    this.#isStopped = owner?.isStopped ?? false
    if (owner) owner.#children = (owner.#children ?? new Set()).add(this)
  }

  static root(run: Fork): Task {
    return new Task({ kind: "service", name: "The runtime" }, undefined, run)
  }

  get children(): ReadonlySet<Task> {
    return this.#children ?? NONE
  }

  /** It was told to stop, or its own part is over. It starts nothing more. */
  get isStopped(): boolean {
    return this.#isStopped
  }

  /** It has left the tree, with all that it owned. */
  get hasEnded(): boolean {
    return this.#hasEnded
  }

  get ended(): Effect.Effect<void> {
    if (this.#hasEnded) return Effect.void
    this.#ended ??= new Once()
    return this.#ended.await
  }

  /** The one answer to "is anything happening?", for this task and all that it owns. */
  get activity(): Activity {
    let most = this.spec.activity?.() ?? this.#ownActivity()
    for (const child of this.children) {
      if (most === "busy") break
      most = mostOf(most, child.activity)
    }
    return most
  }

  #ownActivity(): Activity {
    if (!this.#isRunning) return "idle"
    if (this.#waits.length === 0) return "busy"
    const own = this.#waits.reduce<Activity>((most, wait) => mostOf(most, wait.activity()), "idle")
    // The next open would not go on waiting: it would give the task up, and go on without it.
    return own === "waiting" && this.spec.unrepeatable ? "paused" : own
  }

  /** The reason of its oldest wait, if the task and all that it owns are waiting. */
  get waitsFor(): Wait["reason"] | undefined {
    return [...this.children].every((child) => child.waitsFor) ? this.#waits[0]?.reason : undefined
  }

  /** Whether stopping it would lose work, its own or that of a task which it owns. */
  get hasUnrepeatable(): boolean {
    return this.spec.unrepeatable === true || [...this.children].some((child) => child.hasUnrepeatable)
  }

  isWithin(ancestor: Task): boolean {
    return this === ancestor || (this.owner?.isWithin(ancestor) ?? false)
  }

  /** A node with no fiber, which only owns tasks. An agent's stays until `end`, and any other until it is stopped. */
  group(spec: TaskSpec): Task {
    const group = new Task(spec, this, this.run)
    if (group.#isStopped) group.#leaveIfDone()
    return group
  }

  /** Starts a task, unless this one is stopped. It runs at once, up to its first wait. */
  fork(spec: TaskSpec, body: (task: Task) => Effect.Effect<unknown, unknown>): Task {
    const task = this.group(spec)
    if (task.#isStopped) return task

    task.#isRunning = true
    const fiber = this.run(
      Effect.suspend(() => body(task)),
      {
        updateRefs: (refs, fiberId) => FiberRefs.updateAs(refs, { fiberId, fiberRef: currentCaller, value: { task } }),
      },
    )
    task.#fiber = fiber
    if (task.#isStopped) fiber.unsafeInterruptAsFork(FiberId.none)
    fiber.addObserver(task.#supervise.bind(task))
    if (!task.#hasEnded) this.watch.changed()
    return task
  }

  /** Starts a task whose outcome is for a caller. If it is stopped first, the outcome is `ifStopped`. */
  attempt<A, E>(
    spec: TaskSpec,
    body: (task: Task) => Effect.Effect<A, E>,
    ifStopped: () => Effect.Effect<A, E>,
  ): { readonly task: Task; readonly outcome: Effect.Effect<A, E> } {
    let exit: Exit.Exit<A, E> | undefined
    const task = this.fork(spec, (task) => Effect.map(Effect.exit(body(task)), (known) => (exit = known)))
    return { task, outcome: Effect.flatMap(task.ended, () => exit ?? ifStopped()) }
  }

  /** The outcome of an `attempt` that only the caller wants, so that interrupting the caller stops the task. */
  perform<A, E>(
    spec: TaskSpec,
    body: (task: Task) => Effect.Effect<A, E>,
    ifStopped: () => Effect.Effect<A, E>,
  ): Effect.Effect<A, E> {
    const { task, outcome } = this.attempt(spec, body, ifStopped)
    return Effect.onInterrupt(outcome, () => {
      task.stop()
      return task.ended
    })
  }

  /** The supervisor, which sees every exit. If a recovery fails too, it falls to the owner's. */
  #supervise(exit: Exit.Exit<unknown, unknown>): void {
    if (Exit.isFailure(exit) && !this.#isStopped) {
      const { kind, name, recover } = this.spec
      const error = Cause.isInterruptedOnly(exit.cause) ? new Error("It interrupted itself.") : Cause.squash(exit.cause)
      if (recover) this.owner?.fork({ kind, name, recover: this.owner.spec.recover }, (task) => recover(error, task))
      else warn(`${name} failed`, error)
    }
    this.#isRunning = false
    this.#fiber = undefined
    this.stop()
    this.#leaveIfDone()
  }

  /** Marks the task as waiting, until the function that this gives is called. */
  wait(wait: Wait): EndWait {
    const onEnd = this.#isStopped ? undefined : this.spec.onWait?.(wait)
    this.#waits = [...this.#waits, wait]
    this.watch.changed()

    return () => {
      this.#waits = this.#waits.filter((other) => other !== wait)
      const before = this.#isStopped ? undefined : onEnd?.()
      this.watch.changed()
      return before
    }
  }

  /** Marks the task as waiting for as long as `effect` runs. */
  waitOn<A, E>(wait: Wait, effect: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.suspend(() => Effect.ensuring(effect, Effect.sync(this.wait(wait))))
  }

  /** Stops the whole subtree in one step, so that no task sees another stop and takes that for a result. */
  stop(): void {
    if (this.#isStopped) return
    this.#isStopped = true
    if (this.#isRunning) {
      this.#fiber?.unsafeInterruptAsFork(FiberId.none)
      this.#grace = setTimeout(() => this.end(), GRACE_MS)
    }
    for (const child of this.children) child.stop()
    this.#leaveIfDone()
  }

  /** Stops what it owns, and waits until that has ended or been left behind. */
  stopChildren(): Effect.Effect<void> {
    return Effect.suspend(() => {
      const children = [...this.children]
      for (const child of children) child.stop()
      return Effect.forEach(children, (child) => child.ended, { discard: true })
    })
  }

  #leaveIfDone(): void {
    if (this.#isStopped && !this.#isRunning && this.children.size === 0 && this.spec.kind !== "agent") this.end()
  }

  /** Takes a stopped task out of the tree. */
  end(): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.#isRunning = false
    clearTimeout(this.#grace)
    this.#ended?.settle(Exit.void)
    if (this.owner) {
      this.owner.#children?.delete(this)
      this.owner.#leaveIfDone()
    }
    this.watch.changed()
  }
}
