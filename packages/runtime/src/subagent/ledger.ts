// What an agent's log says of its children. A fork of a session copies it, so each record names its owner.
import * as Effect from "effect/Effect"
import type { Agent } from "../api/agent.ts"
import type { Memory } from "../api/context.ts"
import type { WakelineError } from "../errors.ts"
import type { Assignment, Role } from "./assignment.ts"

interface Owned<A> {
  readonly owner: string
  readonly value: A
}

type Logging = Effect.Effect<void, WakelineError>

/** By the child's id. */
const roles = (agent: Agent): Memory<Owned<Role>> => agent.ctx.memory("subagents")

/** By the call's id. */
const unreported = (agent: Agent): Memory<Owned<Assignment>> => agent.ctx.memory("subagents.background")

/** Nothing for an id that this agent has never delegated to. */
export const roleOf = (parent: Agent, child: string): Role | undefined => {
  const record = roles(parent).get(child)
  return record?.owner === parent.id ? record.value : undefined
}

export const recordRole = (parent: Agent, child: string, role: Role): Logging =>
  roleOf(parent, child) ? Effect.void : roles(parent).set({ [child]: { owner: parent.id, value: role } })

/** The background assignments whose endings have yet to reach the agent's inbox. */
export const outstanding = (parent: Agent): ReadonlyArray<Assignment> =>
  unreported(parent)
    .entries()
    .flatMap(([, { owner, value }]) => (owner === parent.id ? [value] : []))

export const recordOutstanding = (parent: Agent, assignment: Assignment): Logging =>
  unreported(parent).set({ [assignment.call]: { owner: parent.id, value: assignment } })

export const recordReported = (parent: Agent, { call }: Assignment): Logging =>
  unreported(parent).set({ [call]: undefined })
