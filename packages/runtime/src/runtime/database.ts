// What a database other than SQLite gives a runtime. `wakeline/cluster` implements it.
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type * as Scope from "effect/Scope"
import type { Agent } from "../api/agent.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { Store } from "../log/store.ts"
import type { Runtime } from "./runtime.ts"

type Acquiring<A> = Effect.Effect<A, WakelineError, Scope.Scope>

/** What `db` takes in place of a SQLite file. Only `postgres()` makes one, and its members are no part of the API. */
export interface Database {
  readonly open: Acquiring<Store>
  /** Makes the runtime one node of several, which share out the root sessions. It leaves when the scope ends. */
  readonly join?: ((local: LocalSessions) => Acquiring<Placement>) | undefined
}

/** What the cluster can do with the sessions of this node. */
export interface LocalSessions {
  /** The names of the definitions that it can open. */
  readonly definitions: ReadonlyArray<string>
  /** Lends a session here, with its mail collected. It unloads again once idle. */
  readonly lend: <A, E>(id: string, use: (agent: Agent) => Effect.Effect<A, E>) => Effect.Effect<A, E | WakelineError>
  /** Opens a session whose alarm has passed, once there is a slot for it. */
  readonly wake: (id: string) => Effect.Effect<void, WakelineError>
  /** The time by the runtime's clock. */
  readonly now: () => number
  readonly isLoaded: (id: string) => boolean
  /** Begins to let a session go: its running steps have `drainMs` to finish, and then it closes. */
  readonly evict: (id: string, drainMs: number) => void
}

/** Reaches whichever node runs a session. */
export interface Placement {
  /** Tells a root session's node that it has mail. The call may be lost, since the mail is not. */
  readonly wake: (root: string) => Effect.Effect<void>
  /** A handle that acts through the session's node, and sends and reads through `runtime`. */
  readonly agent: (id: string, runtime: Runtime) => Effect.Effect<Agent, WakelineError>
}

/** Throws `InvalidInput`, which never quotes a URL, since that may hold a password. */
export const checkDatabase = (db: string | Database): string | Database => {
  if (typeof db === "string" && /^[a-z][a-z\d+]+:\/\//i.test(db.trim())) {
    throw new InvalidInput({
      message: 'The db is a URL, not a SQLite file. For PostgreSQL, pass postgres(url) from "wakeline/cluster".',
    })
  }
  if (typeof db === "string" ? db !== "" : Predicate.hasProperty(db, "open") && Effect.isEffect(db.open)) return db
  throw new InvalidInput({ message: 'The db must be the path of a SQLite file, ":memory:" or postgres(url).' })
}
