// The children that a session has left in mid-work, as their logs have them.
import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import type { StoreError } from "../errors.ts"
import type { Store } from "../log/store.ts"
import { type Loaded, load } from "./journal.ts"
import { sortedEntries } from "./memory.ts"
import { isWorking } from "./moves.ts"
import type { State } from "./state.ts"

/** A session that has work left, in itself or in a descendant. */
export interface Unfinished extends Loaded {
  readonly id: string
  /** The call of its parent's that it works for. */
  readonly call: string | undefined
  readonly children: ReadonlyArray<Unfinished>
}

export const isFinished = (state: State): boolean => !isWorking(state) && HashMap.isEmpty(state.children)

/** Loads the unfinished children of `parent` that `wanted` picks, each with its own. */
export const loadUnfinished = (
  store: Store,
  parent: State,
  wanted: (id: string, call: string | undefined) => boolean = () => true,
): Effect.Effect<ReadonlyArray<Unfinished>, StoreError> =>
  Effect.map(
    Effect.forEach(
      sortedEntries(parent.children).filter(([id, call]) => wanted(id, call ?? undefined)),
      Effect.fnUntraced(function* ([id, call]) {
        const loaded = yield* load(store, id)
        return { ...loaded, id, call: call ?? undefined, children: yield* loadUnfinished(store, loaded.state) }
      }),
    ),
    // Format 1 does not say which children had finished.
    (children) => children.filter(({ state, children }) => isWorking(state) || children.length > 0),
  )

/** A session and its descendants, parents first. */
export const flatten = (session: Unfinished): ReadonlyArray<Unfinished> => [
  session,
  ...session.children.flatMap(flatten),
]
