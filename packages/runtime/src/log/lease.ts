import * as Effect from "effect/Effect"
import type { SessionBusy, StoreError } from "../errors.ts"
import type { Lease, Store } from "./store.ts"

/** Owns a tree for the length of one job. */
export const withLease = <A, E>(
  store: Store,
  root: string,
  use: (lease: Lease) => Effect.Effect<A, E>,
): Effect.Effect<A, E | StoreError | SessionBusy> =>
  Effect.acquireUseRelease(store.claim(root), use, (lease) => Effect.ignore(store.release(lease)))
