import type { Readable, Writable } from "node:stream"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Promised from "wakeline"
import type { Runtime } from "wakeline/effect"

/** A runtime, or a function that gives each session one of its own, for models that depend on the workspace. */
export type Runtimes = Runtime | ((cwd: string) => Effect.Effect<Runtime, unknown, Scope.Scope>)

/** What an ACP agent serves, and where its client is. */
export interface ServeAcpOptions<R = Promised.Runtime> {
  readonly runtime: R
  /** Which of the runtime's `agents` each session is. Its parameters are `{ cwd }`. */
  readonly definition: string
  /** The process's stdin by default. */
  readonly input?: Readable | undefined
  /** The process's stdout by default. Nothing else may write to it. */
  readonly output?: Writable | undefined
}
