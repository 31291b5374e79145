import * as Effect from "effect/Effect"
import { StoreError } from "../errors.ts"
import { inRealTime } from "../time.ts"
import { STORE_RETRY_MS } from "./store.ts"

/** The pause before a store that has failed is tried again. It keeps the process alive. */
export const pauseForStore: Effect.Effect<void> = inRealTime(Effect.sleep(STORE_RETRY_MS))

/** Repeats an effect for as long as the store is unavailable, as it is while the disk is full. */
export const throughOutage = <A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> =>
  Effect.catchAll(effect, (error) =>
    error instanceof StoreError && error.reason === "unavailable"
      ? Effect.flatMap(pauseForStore, () => throughOutage(effect))
      : Effect.fail(error),
  )
