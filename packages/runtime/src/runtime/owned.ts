// The root sessions that a runtime owns: opening them by definition, lending them, and unloading them when idle.
import * as Effect from "effect/Effect"
import { close, drain } from "../agent/close.ts"
import type { Core, Host } from "../agent/core.ts"
import { openRoot } from "../agent/open.ts"
import { idle, isBusy } from "../agent/rest.ts"
import type { AgentOptions } from "../api/agent.ts"
import { checkId, checking, newId } from "../api/message.ts"
import { AgentClosed, InvalidInput, UnknownSession, type WakelineError } from "../errors.ts"
import { copyOf, toJson } from "../log/json.ts"
import type { Definition, Named } from "./runtime.ts"

type Opening = Effect.Effect<Core, WakelineError>

export class Owned {
  isClosed = false
  /** How many handles and loans keep each agent loaded, and a count that rises whenever one is used. */
  private readonly holds = new WeakMap<Core, { held: number; uses: number }>()
  private readonly pinned = new WeakSet<Core>()

  constructor(
    private readonly host: Host,
    readonly definitions: ReadonlyMap<string, Definition>,
    private readonly unloadMs: number,
  ) {}

  /** Opens a session for good. Options that are given win over those of its definition. */
  pin({ definition, params, ...options }: AgentOptions & Named): Opening {
    return Effect.flatMap(
      checking(() => (options.id === undefined ? newId() : checkId(options.id, "session id"))),
      (id) =>
        Effect.tap(this.hold(id, this.open(id, { definition, params }, options)), (core) => this.pinned.add(core)),
    )
  }

  lend<A, E, R>(
    id: string,
    named: Named,
    use: (core: Core) => Effect.Effect<A, E, R>,
  ): Effect.Effect<A, E | WakelineError, R> {
    const held = Effect.zipRight(
      checking(() => checkId(id, "session id")),
      this.hold(id, this.open(id, named, undefined)),
    )
    return Effect.acquireUseRelease(held, use, (core) => Effect.sync(() => this.letGo(core)))
  }

  /** Whether `lend` could open a session that is stored with this definition. */
  knows(definition: string | null | undefined): boolean {
    return typeof definition === "string" && this.definitions.has(definition)
  }

  /** Lets a lent session's running steps finish for `drainMs`, and closes it. One that a handle holds stays. */
  evict(id: string, drainMs: number): Effect.Effect<void> {
    return Effect.suspend(() => {
      const core = this.host.directory.residents.get(id)
      if (core === undefined || this.isClosed || this.pinned.has(core)) return Effect.void
      if (core.life === "opening") {
        return Effect.zipRight(
          core.watch.until(() => core.life !== "opening"),
          this.evict(id, drainMs),
        )
      }
      return Effect.zipRight(drain(core, drainMs), close(core))
    })
  }

  closeAll(drainMs: number): Effect.Effect<void> {
    const each = (act: (core: Core) => Effect.Effect<void>): Effect.Effect<void> =>
      Effect.suspend(() => {
        const roots = [...this.host.directory.residents.values()].filter(({ parent }) => parent === undefined)
        return Effect.forEach(roots, act, { concurrency: "unbounded", discard: true })
      })

    return Effect.gen(this, function* () {
      this.isClosed = true
      if (drainMs > 0) yield* each((core) => drain(core, drainMs))
      yield* each(close)
      yield* Effect.timeoutOption(Effect.interruptible(this.host.directory.settled()), "5 seconds")
      yield* each(close)
    })
  }

  private hold(id: string, open: Opening): Opening {
    return Effect.suspend(() =>
      this.isClosed ? new AgentClosed({ session: id }) : this.host.directory.obtain(id, open),
    ).pipe(
      Effect.flatMap((core) => {
        // It may have been unloaded between two steps of this fiber.
        if (core.isClosed) return this.hold(id, open)
        const { held, uses } = this.holds.get(core) ?? { held: core.parent ? 1 : 0, uses: 0 }
        this.holds.set(core, { held: held + 1, uses: uses + 1 })
        return Effect.succeed(core)
      }),
    )
  }

  private letGo(core: Core): void {
    const hold = this.holds.get(core)
    if (hold === undefined || core.isClosed || --hold.held > 0) return

    const { uses } = hold
    const isWanted = (): boolean => core.isClosed || this.holds.get(core)?.uses !== uses
    const unload = Effect.gen(this, function* () {
      while (!isWanted()) {
        yield* idle(core)
        const { seq } = core.state
        yield* Effect.timeoutOption(
          core.watch.until(() => isWanted() || core.state.seq !== seq),
          this.unloadMs,
        )
        if (!isWanted() && core.state.seq === seq && !isBusy(core)) yield* close(core)
      }
    })
    this.host.fork(unload)
  }

  /** Without `options`, the session must have a definition. */
  private open(id: string, named: Named, options: AgentOptions | undefined): Opening {
    return Effect.gen(this, function* () {
      const stored = yield* this.host.store.session(id)
      const definition =
        named.definition ?? (this.knows(stored?.definition) || !options ? stored?.definition : undefined)
      if (typeof definition !== "string") {
        if (options) return yield* openRoot(this.host, id, options)
        return yield* stored
          ? new InvalidInput({
              message: `Session "${id}" has no definition to reopen it from. Open it with its options.`,
            })
          : new UnknownSession({ session: id })
      }

      const defined = yield* checking(() => {
        const kept = definition === stored?.definition ? stored.params : null
        const params = named.params === undefined ? kept : toJson(named.params, "the parameters")
        return { params, options: this.optionsOf(definition, copyOf(params), id) }
      })
      const given = Object.fromEntries(Object.entries(options ?? {}).filter(([, value]) => value !== undefined))
      return yield* openRoot(
        this.host,
        id,
        { ...defined.options, ...given },
        { type: "session.defined", definition, params: defined.params },
      )
    })
  }

  optionsOf(name: string, params: unknown, id: string): AgentOptions {
    const definition = this.definitions.get(name)
    if (definition !== undefined) return typeof definition === "function" ? definition(params, id) : definition
    const known = [...this.definitions.keys()].join(", ") || "none"
    throw new InvalidInput({
      message: `There is no definition "${name}". Add it to the runtime's agents (it has: ${known}).`,
    })
  }
}
