import * as Effect from "effect/Effect"

const SLICE_MS = 5

/** When the slice of this tick of the event loop is used up. All callers share it, as they share the loop. */
let sliceEnd: number | undefined

/** Waits for the next tick of the event loop. */
export const nextTick: Effect.Effect<void> = Effect.async((resume) => void setImmediate(resume, Effect.void))

/** For long work that need never wait, as reading SQLite does not: lets timers and sockets in every few milliseconds. */
export const yieldToEventLoop: Effect.Effect<void> = Effect.suspend(() => {
  if (sliceEnd === undefined) {
    sliceEnd = performance.now() + SLICE_MS
    setImmediate(() => {
      sliceEnd = undefined
    })
  }
  return performance.now() < sliceEnd ? Effect.void : Effect.zipRight(nextTick, yieldToEventLoop)
})
