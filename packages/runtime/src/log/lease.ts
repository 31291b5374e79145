import * as Effect from "effect/Effect"
import type { SessionBusy, StoreError } from "../errors.ts"
import type { Lease, Store } from "./store.ts"

/** Claims a tree while `use` runs. Fails with `SessionBusy` if it has an owner. */
export const withLease = <A, E>(
  store: Store,
  root: string,
  use: (lease: Lease) => Effect.Effect<A, E>,
): Effect.Effect<A, E | StoreError | SessionBusy> =>
  Effect.acquireUseRelease(store.claim(root), use, (lease) => Effect.ignore(store.release(lease)))
