import * as Effect from "effect/Effect"
import type { GlobOptions } from "tinyglobby"

/** The paths that match. The library is loaded at first use, as most runs start without it. */
export const glob = (patterns: ReadonlyArray<string>, options: GlobOptions): Effect.Effect<ReadonlyArray<string>> =>
  Effect.promise(async (signal) => (await import("tinyglobby")).glob(patterns, { ...options, signal }))
