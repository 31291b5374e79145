import * as Effect from "effect/Effect"
import type { AgentOptions } from "../api/agent.ts"
import type { Eventually, Extension, Hooks, Listener, Projection, Revoke } from "../api/context.ts"
import { inherits } from "../api/settings.ts"
import type { Tool } from "../api/tool.ts"
import { notEffect4 } from "../effect4.ts"
import { warn } from "../errors.ts"
import type { Delta, SessionEvent } from "../log/events.ts"
import type { Section } from "../log/records.ts"
import type { Row } from "../log/store.ts"

/** Registrations of one kind, in the order that they were made. */
class Registrations<A> {
  private held: ReadonlyArray<{ readonly item: A }> = []
  items: ReadonlyArray<A> = []

  add(item: A): Revoke {
    const registration = { item }
    this.keep([...this.held, registration])
    return () => this.keep(this.held.filter((other) => other !== registration))
  }

  keep(held: ReadonlyArray<{ readonly item: A }>): void {
    this.held = held
    this.items = held.map(({ item }) => item)
  }
}

/** What is registered in one agent's scope. A child's registry looks through to its parent's. */
export class Registry {
  readonly tools = new Registrations<Tool>()
  readonly sections = new Registrations<Section>()
  readonly projections = new Registrations<Projection>()
  readonly listeners = new Registrations<Listener>()
  readonly hooks = new Registrations<Hooks>()
  readonly subscriptions = new Registrations<{ readonly name: string; staged(rows: ReadonlyArray<Row>): void }>()
  readonly forDescendants = new Registrations<Extension>()

  /** The registries from the root's down to this one. */
  readonly lineage: ReadonlyArray<Registry>
  private readonly depth: number

  constructor(
    private readonly parent: Registry | undefined,
    private readonly inherit: AgentOptions["inherit"],
  ) {
    this.lineage = [...(parent?.lineage ?? []), this]
    this.depth = this.lineage.length - 1
  }

  /** The tool that this agent may call by that name. */
  tool(name: string): Tool | undefined {
    const tool = this.tools.items.findLast((own) => own.name === name) ?? this.inherited(name)
    return tool && tool.maxDepth >= this.depth ? tool : undefined
  }

  private inherited(name: string): Tool | undefined {
    const tool = this.parent?.tool(name)
    if (tool === undefined || inherits(this.inherit, name)) return tool
    return tool.proxy?.names().some((other) => this.wouldInherit(other, tool)) ? tool : undefined
  }

  /** Whether this agent would inherit a tool of that name, were it registered beside `proxy`. */
  wouldInherit(name: string, proxy: Tool): boolean {
    if (this.parent === undefined || this.tools.items.includes(proxy)) return true
    return inherits(this.inherit, name) && this.parent.wouldInherit(name, proxy)
  }

  /** Sorted by name, so that a request does not depend on the order in which extensions started. */
  offered(): ReadonlyArray<Tool> {
    const names = new Set(this.lineage.flatMap(({ tools }) => tools.items.map(({ name }) => name)))
    return [...names].sort().flatMap((name) => this.tool(name) ?? [])
  }

  /** Whether a tool of that name exists, but only for agents nearer to the user. */
  isReserved(name: string): boolean {
    return this.lineage.some(({ tools }) =>
      tools.items.some((tool) => tool.name === name && tool.maxDepth < this.depth),
    )
  }

  notify(event: SessionEvent | Delta): void {
    for (const listener of this.listeners.items) {
      try {
        listener(event)
      } catch (error) {
        reportListener(listener, error)
      }
    }
  }

  revokeAll(): void {
    for (const kind of Object.values(this)) if (kind instanceof Registrations) kind.keep([])
  }
}

const reported = new WeakSet<object>()

/** Once for each listener, as one that fails tends to fail at every delta. */
export const reportListener = (listener: object, error: unknown): void => {
  if (!reported.has(listener)) warn("A listener failed", error)
  reported.add(listener)
}

/** The last of each name, in the place of the first. */
export const byName = <A extends { readonly name: string }>(items: ReadonlyArray<A>): ReadonlyArray<A> => [
  ...new Map(items.map((item) => [item.name, item])).values(),
]

/** Calls the host's code. What it throws is a defect of the Effect. */
export const invoke = <A>(call: () => Eventually<A>): Effect.Effect<A, unknown> =>
  Effect.suspend(() => {
    const answer = call()
    return Effect.isEffect(answer) ? (answer as Effect.Effect<A, unknown>) : Effect.succeed(notEffect4(answer))
  })
