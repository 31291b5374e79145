// The root sessions that a runtime has open: lending them, and unloading them when idle.
import type * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import type { Host } from "../agent/host.ts"
import { drain, idle, isBusy } from "../agent/idle.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import { openRoot, type Plan } from "../agent/open-root.ts"
import type { AgentOptions } from "../api/agent.ts"
import { checkId, checking, newId } from "../check.ts"
import { AgentClosed, type WakelineError } from "../errors.ts"
import { MAX_WOKEN, WOKEN_MS } from "../limits.ts"
import { Once } from "../once.ts"
import type { State } from "../session/state.ts"
import { inRealTime } from "../time.ts"
import { checkNamed, checkUser, type Definitions, defined, differs, warnIfOther } from "./definitions.ts"
import type { Named } from "./runtime.ts"

type Opening = Effect.Effect<LiveAgent, WakelineError>

/** How long a running step may take to finish when its session is given another identity. */
const REDEFINE_DRAIN_MS = 10_000
const MAX_FAILURES = 1000

/**
 * A session is _pinned_ by `runtime.agent()`, and stays open until its handle closes. It is _lent_ to any other caller,
 * and unloads once it has been idle for `unloadMs`.
 */
export class Sessions {
  /** Why stored sessions last failed to open from their definitions, oldest first. */
  readonly failures = new Map<string, string>()
  #isClosed = false
  /** How many callers are using each id. */
  private readonly loans = new Map<string, number>()
  /** Those that a handle keeps open. */
  private readonly pinned = new WeakSet<LiveAgent>()
  private readonly wakeSlots = Effect.unsafeMakeSemaphore(MAX_WOKEN)
  /** The ids that wait for one of those slots. */
  private readonly waking = new Set<string>()

  constructor(
    private readonly host: Host,
    readonly definitions: Definitions,
    private readonly unloadMs: number,
  ) {}

  get isClosed(): boolean {
    return this.#isClosed
  }

  /** Opens a session and pins it. One that is lent with another definition or other params is closed first. */
  pin({ definition, params, user, ...options }: AgentOptions & Named): Opening {
    const id = options.id === undefined ? newId() : options.id
    return this.during(id, { definition, params, user }, (named) =>
      Effect.gen(this, function* () {
        const open = this.obtain(
          id,
          this.open(id, named, (stored) => this.definitions.redefine(id, named, options, stored)),
        )
        let agent = yield* open
        yield* checkUser(id, named, agent.state)
        const canRedefine =
          !this.pinned.has(agent) && !agent.parent && this.definitions.has(definition ?? agent.state.definition)
        if (canRedefine && differs(named, agent.state)) {
          yield* this.evict(id, REDEFINE_DRAIN_MS)
          agent = yield* open
        }
        warnIfOther(id, named, agent.state)
        this.pinned.add(agent)
        return agent
      }),
    )
  }

  /** Opens a session from its definition if need be, and keeps it open while `use` runs. */
  lend<A, E, R>(
    id: string,
    given: Named,
    use: (agent: LiveAgent) => Effect.Effect<A, E, R>,
  ): Effect.Effect<A, E | WakelineError, R> {
    return this.during(id, given, (named) => {
      const open = this.reopen(id, named)
      return Effect.flatMap(
        this.obtain(
          id,
          Effect.tap(open, (agent) => this.unloadWhenIdle(agent)),
        ).pipe(Effect.tap((agent) => checkUser(id, named, agent.state))),
        (agent) => {
          warnIfOther(id, named, agent.state)
          const isUndefined = agent.state.definition === null && !agent.parent && !agent.isClosed
          if (isUndefined && this.definitions.has(named.definition)) agent.log(defined(named.definition, named.params))
          return use(agent)
        },
      )
    })
  }

  /**
   * Opens a session whose alarm has passed. Any number may fall due together, so each holds a slot until it is idle.
   * If many sessions are open, it is then unloaded at once. A long turn gives up its slot, since it may never end.
   */
  wake(id: string): Effect.Effect<void, WakelineError> {
    const { directory, task, now } = this.host
    const opened = new Once<void, WakelineError>()
    const work = Effect.gen(this, function* () {
      const agent = yield* this.lend(id, {}, Effect.succeed)
      this.waking.delete(id)
      opened.settle(Exit.void)
      const end = now() + WOKEN_MS
      const overrun = inRealTime(Effect.repeat(Effect.sleep("1 second"), { until: () => now() >= end }))
      yield* Effect.raceFirst(Effect.disconnect(idle(agent)), overrun)
      const isInUse = this.loans.has(id) || this.pinned.has(agent) || agent.task.hasUnrepeatable || isBusy(agent)
      if (!isInUse && directory.residents.size > MAX_WOKEN) yield* agent.close()
    })
    const failed = (cause: Cause.Cause<WakelineError>): Effect.Effect<void> =>
      Effect.sync(() => {
        this.waking.delete(id)
        opened.settle(Exit.failCause(cause))
      })

    return Effect.suspend(() => {
      if (this.waking.has(id) || task.isStopped) return Effect.void
      this.waking.add(id)
      task.fork({ kind: "service", name: `Waking "${id}"` }, () =>
        Effect.ignore(Effect.onError(this.wakeSlots.withPermits(1)(work), failed)),
      )
      return opened.await
    })
  }

  /** Lets a lent session's running steps finish for `drainMs`, and closes it. One that a handle holds stays. */
  evict(id: string, drainMs: number): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const agent = this.host.directory.residents.get(id)
      if (agent === undefined) return
      yield* Effect.raceFirst(agent.lifecycle.opened, agent.task.ended)
      if (!this.#isClosed && !this.pinned.has(agent)) yield* Effect.zipRight(drain(agent, drainMs), agent.close())
    })
  }

  /** Opens no more sessions, and lets the running steps of all finish for `ms`. */
  drain(ms: number): Effect.Effect<void> {
    this.#isClosed = true
    const roots = ms > 0 ? this.host.directory.roots : []
    return Effect.forEach(roots, (root) => drain(root, ms), { concurrency: "unbounded", discard: true })
  }

  /** Opens a session from its definition, and notes it if that or the agent's set-up fails. */
  private reopen(id: string, named: Named): Opening {
    let isDefined = false
    const open = this.open(id, named, (stored) => {
      isDefined = this.definitions.has(stored.definition)
      return this.definitions.keep(id, named, stored)
    })
    return Effect.tapErrorTag(open, "InvalidInput", ({ message }) =>
      Effect.sync(() => {
        if (isDefined) this.failures.set(id, message)
        const [oldest = id] = this.failures.keys()
        if (this.failures.size > MAX_FAILURES) this.failures.delete(oldest)
      }),
    )
  }

  private open(id: string, named: Named, plan: (stored: State) => Effect.Effect<Plan, WakelineError>): Opening {
    return openRoot(this.host, id, (stored) =>
      checkUser(id, named, stored).pipe(
        Effect.flatMap(() => plan(stored)),
        Effect.map((planned) => ({ ...planned, user: named.user })),
      ),
    ).pipe(Effect.tap(() => void this.failures.delete(id)))
  }

  private obtain(id: string, open: Opening): Opening {
    const { directory, task } = this.host
    return Effect.suspend(() => (this.#isClosed ? new AgentClosed({ session: id }) : directory.obtain(id, task, open)))
  }

  /** Keeps a session from being unloaded while `use` runs. */
  private during<A, E, R>(
    id: string,
    named: Named,
    use: (named: Named) => Effect.Effect<A, E, R>,
  ): Effect.Effect<A, E | WakelineError, R> {
    const count = (change: number): Effect.Effect<void> =>
      Effect.sync(() => {
        const loans = (this.loans.get(id) ?? 0) + change
        if (loans > 0) this.loans.set(id, loans)
        else this.loans.delete(id)
        this.host.directory.residents.get(id)?.task.watch.changed()
      })
    const checks = Effect.zipRight(
      checking(() => checkId(id, "session id")),
      checkNamed(named),
    )
    return Effect.flatMap(checks, (named) =>
      Effect.acquireUseRelease(
        count(1),
        () => use(named),
        () => count(-1),
      ),
    )
  }

  private unloadWhenIdle(agent: LiveAgent): void {
    const { task } = agent
    // A call that waits for a child leaves its agent idle, but only one that can run again survives a close.
    const isNeeded = (): boolean => this.loans.has(agent.id) || task.hasUnrepeatable

    const unload = Effect.gen(this, function* () {
      while (!this.pinned.has(agent)) {
        yield* task.watch.until(() => !isNeeded())
        yield* idle(agent)
        const { seq } = agent.state
        const isInUse = (): boolean => isNeeded() || this.pinned.has(agent) || agent.state.seq !== seq || isBusy(agent)
        const disturbed = yield* Effect.timeoutOption(task.watch.until(isInUse), this.unloadMs)
        if (Option.isNone(disturbed) && !isInUse()) return yield* agent.close()
      }
    })
    task.fork({ kind: "service", name: `Unloading "${agent.id}"`, activity: () => "idle" }, () => unload)
  }
}
