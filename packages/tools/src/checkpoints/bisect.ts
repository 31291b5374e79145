// Finds the call after which a command began to fail.
import * as Effect from "effect/Effect"
import { InvalidInput } from "wakeline/effect"
import { captureState, type WorkspaceState } from "./capture.ts"
import { attempt, type CheckpointStore } from "./store.ts"
import type { Author, Span } from "./timeline.ts"
import { type Trial, type TrialOptions, trial } from "./trial.ts"

/** A state of the workspace: just before or just after a call. */
export interface Moment {
  readonly edge: "before" | "after"
  readonly author: Author
  /** The last event before that call changed anything. */
  readonly at: number
}

/** A command to bisect with. */
export interface BisectOptions extends TrialOptions {
  readonly onTrial?: ((moment: Moment, passed: boolean) => void) | undefined
}

/** With `found`, the first moment at which it fails. If that is before a call, the cause was not a call. */
export type Bisection =
  | { readonly outcome: "found"; readonly moment: Moment; readonly output: string }
  | { readonly outcome: "passes" | "never-passed"; readonly output: string }

type Point = Moment & { readonly state: WorkspaceState }

const pointsOf = (spans: ReadonlyArray<Span>, today: WorkspaceState): ReadonlyArray<Point> =>
  spans
    .filter(({ from, to = today }) => from.tree !== to.tree)
    .flatMap(
      ({ author, from, to = today, start }): Array<Point> => [
        { edge: "before", author, at: start, state: from },
        { edge: "after", author, at: start, state: to },
      ],
    )
    .filter(({ state }, at, all) => state.tree !== all[at - 1]?.state.tree)

/** A binary search, which assumes that the command stays broken once it breaks. */
export const bisect = Effect.fnUntraced(function* (
  store: CheckpointStore,
  spans: ReadonlyArray<Span>,
  options: BisectOptions,
): Effect.fn.Return<Bisection, InvalidInput> {
  const today = yield* attempt(() => captureState(store))
  const points = pointsOf(spans, today)
  if (points.length === 0) return yield* new InvalidInput({ message: "No call of the session has changed a file." })

  const run = (at: number): Effect.Effect<Trial, InvalidInput> => {
    const point = points[at] as Point
    return Effect.tap(trial(store, point.state, today, options), ({ passed }) => options.onTrial?.(point, passed))
  }

  let bad = points.length - 1
  let failure = yield* run(bad)
  if (failure.passed) return { outcome: "passes", output: failure.output }

  // A test may have been written or repaired on the way, so if it fails at the start, look back from the end.
  let good = (yield* run(0)).passed ? 0 : undefined
  for (let back = 1; good === undefined && back < bad; back *= 2) {
    if ((yield* run(bad - back)).passed) good = bad - back
  }
  // Only now, since a call may have deleted a script that used to pass.
  if (good === undefined && failure.isMissing) {
    const remedy = "Give a program and its arguments as separate words, or a whole line to sh -c."
    return yield* new InvalidInput({ message: `The command cannot be run (${failure.output.trim()}). ${remedy}` })
  }
  if (good === undefined) return { outcome: "never-passed", output: failure.output }

  while (bad - good > 1) {
    const middle: number = (good + bad) >> 1
    const result = yield* run(middle)
    if (result.passed) good = middle
    else [bad, failure] = [middle, result]
  }
  const { state, ...moment } = points[bad] as Point
  return { outcome: "found", moment, output: failure.output }
})
