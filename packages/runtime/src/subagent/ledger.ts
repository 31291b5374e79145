// What an agent's log says of its children. A fork of a session copies it, so each record names its owner.
import * as Effect from "effect/Effect"
import { Background } from "../agent/background.ts"
import type { Agent } from "../api/agent.ts"
import type { Memory } from "../api/context.ts"
import type { WakelineError } from "../errors.ts"
import type { SessionEvent } from "../log/events.ts"
import type { Assignment, Role } from "./assignment.ts"

const ROLES = "subagents"

/** A record, with the id of the session that made it. */
export interface Owned<A> {
  readonly owner: string
  readonly value: A
}

/** By the child's id. */
const roles = (agent: Agent): Memory<Owned<Role>> => agent.ctx.memory(ROLES)

/** By the id of the call that asked for each. */
export const backgroundTasks: Background<Owned<Assignment>> = new Background("subagents.background", true)

/** Nothing for an id that this agent has never delegated to. */
export const roleOf = (parent: Agent, child: string): Role | undefined => {
  const record = roles(parent).get(child)
  return record?.owner === parent.id ? record.value : undefined
}

/** The same, from the parent's events. */
export const loggedRole = (log: ReadonlyArray<SessionEvent>, child: string): Role | undefined => {
  const event = log.find((event) => event.type === "memory.set" && event.space === ROLES && event.key === child)
  return event?.type === "memory.set" ? (event.value as Owned<Role> | undefined)?.value : undefined
}

/** Logs a new child's role. That of an earlier child stays. */
export const recordRole = (parent: Agent, child: string, role: Role): Effect.Effect<void, WakelineError> =>
  Effect.suspend(() =>
    roleOf(parent, child) ? Effect.void : roles(parent).set({ [child]: { owner: parent.id, value: role } }),
  )

/** The background assignments whose endings have yet to reach the agent's inbox. */
export const outstanding = (parent: Agent): ReadonlyArray<Assignment> =>
  backgroundTasks.unreported(parent).flatMap(([, { owner, value }]) => (owner === parent.id ? [value] : []))
