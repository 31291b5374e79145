// Finds a model that goes round in circles: the same steps with the same results, again and again.
import { isDeepStrictEqual } from "node:util"
import type { Policy } from "../log/policy.ts"
import type { Call, Laps } from "./state.ts"

/** A cycle of `length` steps that has just come round for the `times`th time. */
interface Cycle {
  readonly length: number
  readonly times: number
}

/** Adds a finished step. A step that waited is polling and not a loop, so the count starts over. */
export const afterStep = (laps: Laps, step: ReadonlyArray<Call>, policy: Policy): Laps => {
  if (step.some(({ waited }) => waited)) return []
  const streaks = laps.map((lap) => (isSameStep(lap.step, step, policy) ? lap.streak + 1 : 0))
  return [step, ...laps.map((lap) => lap.step)]
    .slice(0, policy.longestCycle)
    .map((step, index) => ({ step, streak: streaks[index] ?? 0 }))
}

const isSameStep = (one: ReadonlyArray<Call>, other: ReadonlyArray<Call>, policy: Policy): boolean =>
  one.length === other.length && one.every((call, index) => isSameCall(call, other[index], policy))

const firstText = ({ result }: Call): string | undefined => {
  const block = result?.content[0]
  return block?.type === "text" ? block.text : undefined
}

/** The quick comparisons come first. */
const isSameCall = (a: Call, b: Call | undefined, { anyKeyOrder }: Policy): boolean =>
  a.block.name === b?.block.name &&
  firstText(a) === firstText(b) &&
  (anyKeyOrder
    ? isDeepStrictEqual(a.block.input, b.block.input)
    : JSON.stringify(a.block.input) === JSON.stringify(b.block.input)) &&
  isDeepStrictEqual(a.result, b.result)

/** The cycle that has come round most often. */
const cycleIn = (laps: Laps): Cycle | undefined =>
  laps
    .map(({ streak }, index) => ({ length: index + 1, times: streak / (index + 1) + 1 }))
    .reduce<Cycle | undefined>((most, cycle) => (cycle.times > (most?.times ?? 1) ? cycle : most), undefined)

const describe = ({ length, times }: Cycle): string =>
  `${length === 1 ? "the same call" : `the same ${length} steps`} ${Math.floor(times)} times`

/** Why the turn must end, if it must. */
export const circlingError = (laps: Laps, { maxRepeats }: Policy): string | undefined => {
  const cycle = cycleIn(laps)
  if (!cycle || maxRepeats === false || cycle.times < maxRepeats) return undefined
  return `The model made ${describe(cycle)}, with the same result.`
}

/** What to tell a model that is halfway to being stopped. */
export const circlingWarning = (laps: Laps, { maxRepeats }: Policy): string | undefined => {
  const cycle = cycleIn(laps)
  if (!cycle || maxRepeats === false || cycle.times !== Math.ceil(maxRepeats / 2)) return undefined
  return `You have made ${describe(cycle)} with the same result. Try another way, or answer.`
}
