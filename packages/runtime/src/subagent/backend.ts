// The seam between delegating work and doing it.
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Agent } from "../agent/agent.ts"
import type { WakelineError } from "../errors.ts"
import type { EndReason } from "../log/records.ts"

/** What a child is, for life: more work finds it with the same persona, tools and permissions. */
export type Role = { readonly kind: "research" } | { readonly kind: "task"; readonly agent?: string | undefined }

/** One piece of work for a child. It is plain data, so that it can be logged and taken up again. */
export interface Assignment {
  /** The parent's call that asked for it. */
  readonly call: string
  readonly prompt: string
  readonly description: string
  readonly role: Role
  /** The earlier child that is to do it. By default, a new one. */
  readonly child?: string | undefined
  readonly fork?: boolean | undefined
}

/** How an assignment ended. */
export interface Ending {
  readonly reason: EndReason
  readonly text: string
  readonly error?: string | undefined
  /** The parent's steers that the child accepted but never got to read. */
  readonly unread: ReadonlyArray<string>
}

/** A child at work on an assignment. */
export interface Worker {
  /** The id of the child's session. */
  readonly id: string
  /** Gives `false` when the work has ended. A repeat of an `id` is harmless. */
  readonly steer: (text: string, id: string) => Effect.Effect<boolean, WakelineError>
  /** Makes `ending` come soon. */
  readonly stop: Effect.Effect<void>
  readonly ending: Effect.Effect<Ending, WakelineError>
}

/**
 * Starts an assignment, or finds it again after a restart. The end of the scope frees the child and stops its work,
 * unless the parent is closing: then the work is left for the next open.
 */
export type Backend = (parent: Agent, assignment: Assignment) => Effect.Effect<Worker, WakelineError, Scope.Scope>
