// What changes for the agents of a host that only tries a definition out. `dry-run/scratch-host.ts` makes such hosts.
import type { AgentContext } from "../api/context.ts"
import type { Header } from "../log/records.ts"
import type { Cleared } from "./approval.ts"
import type { CallServices, Finished } from "./execute.ts"
import type { LiveAgent } from "./live-agent.ts"

/** A run in which nothing may reach the world. Subscriptions, `ctx.work` and alarms do not start. */
export interface DryRun {
  /** The root's header as it was logged, for an extension that could learn its tools only from the world. */
  readonly header: () => Header
  /** The names of the tools that may run. */
  readonly live: ReadonlyArray<string>
  /** Every call passes here on its way to its tool. It gives the call's result, or the services to run it with. */
  readonly intercept: (agent: LiveAgent, cleared: Cleared, services: CallServices) => Finished | CallServices
}

/** The dry runs, by the contexts of their agents. */
export const dryRuns: WeakMap<AgentContext, Pick<DryRun, "header" | "live">> = new WeakMap()
