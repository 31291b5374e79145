import * as Effect from "effect/Effect"
import { StoreError } from "../errors.ts"
import { inRealTime } from "../time.ts"
import { STORE_RETRY_MS } from "./store.ts"

/** The pause before a store that has failed is tried again. It keeps the process alive. */
export const pauseForStore: Effect.Effect<void> = inRealTime(Effect.sleep(STORE_RETRY_MS))

/** Whether the store may work again by itself, as it does once a full disk has room. */
export const isOutage = (error: unknown): boolean => error instanceof StoreError && error.reason === "unavailable"

/** Repeats an effect for as long as it fails for an outage. */
export const throughOutage = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.catchIf(effect, isOutage, () => Effect.flatMap(pauseForStore, () => throughOutage(effect)))
