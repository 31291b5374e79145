// The children that a session has left in mid-work, as their logs have them.

import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import * as Option from "effect/Option"
import type { StoreError } from "../errors.ts"
import { unlessDamaged } from "../log/read.ts"
import type { Store } from "../log/store.ts"
import { wakeTimeOf } from "./alarms.ts"
import { type Loaded, type Loader, load, NEW_SESSION } from "./journal.ts"
import { hasOpenWork } from "./moves.ts"
import type { State } from "./state.ts"

/** A session that has work left, in itself or in a descendant. */
export interface Unfinished extends Loaded {
  readonly id: string
  /** The call of its parent's that it works for. */
  readonly call: string | undefined
  readonly children: ReadonlyArray<Unfinished>
}

const hasWorkLeft = (state: State): boolean => hasOpenWork(state) || wakeTimeOf(state) !== undefined

export const isFinished = (state: State): boolean => !hasWorkLeft(state) && HashMap.isEmpty(state.children)

/** Loads those of these children of `parent` that are unfinished, each with its own. A damaged one cannot go on. */
export const loadUnfinished = (
  store: Store,
  parent: State,
  ids: Iterable<string> = HashMap.keys(parent.children),
  loader: Loader = load,
): Effect.Effect<ReadonlyArray<Unfinished>, StoreError> => {
  const loadOne = Effect.fnUntraced(function* (id: string): Effect.fn.Return<ReadonlyArray<Unfinished>, StoreError> {
    const loaded = yield* unlessDamaged(loader(store, id), NEW_SESSION)
    const children = yield* loadUnfinished(store, loaded.state, undefined, loader)
    const call = Option.getOrNull(HashMap.get(parent.children, id)) ?? undefined
    return hasWorkLeft(loaded.state) || children.length > 0 ? [{ ...loaded, id, call, children }] : []
  })
  return Effect.map(Effect.forEach([...ids].sort(), loadOne), (found) => found.flat())
}

/** A session and its descendants, parents first. */
export const flatten = (session: Unfinished): ReadonlyArray<Unfinished> => [
  session,
  ...session.children.flatMap(flatten),
]
