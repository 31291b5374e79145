// Runs each recording against each variant, one run at a time, so that one budget covers them all.
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Price } from "wakeline"
import { priceOf, priceTable, readRecorded } from "wakeline/port"
import { type RerunReport, rerun } from "wakeline/testing"
import { type HostFile, importDefault, loadHostFile } from "../config/host-file.ts"
import { ExitCode, Failure, failed, toFailure, usageError } from "../process/failure.ts"
import { note, print, printJson } from "../process/output.ts"
import type { HandlerReturn } from "../syntax/command.ts"
import { describeCost } from "../view/figures.ts"
import { styleFor, widthOf } from "../view/style.ts"
import { counted } from "../view/text.ts"
import { firstDifference } from "./difference.ts"
import type { EvalFlags } from "./flags.ts"
import { describeRuns, describeTotals, type Run } from "./report.ts"
import { type Variant, variantsOf } from "./variants.ts"

type Score = (report: RerunReport, run: { readonly file: string; readonly variant: string }) => unknown

interface Case {
  readonly file: string
  readonly bytes: Uint8Array
  readonly turns: number
  readonly variants: ReadonlyArray<Variant>
}

const readCase = Effect.fnUntraced(function* (
  file: string,
  host: HostFile | undefined,
  flags: EvalFlags,
): Effect.fn.Return<Case, Failure, FileSystem> {
  const bytes = yield* Effect.mapError((yield* FileSystem).readFile(file), () =>
    usageError(`${file} cannot be read. Make a recording with "wakeline export ID > FILE".`),
  )
  const recorded = yield* Effect.mapError(readRecorded(bytes), ({ message }) => usageError(`${file}: ${message}`))
  if (recorded.exchanges.length === 0) return yield* usageError(`${file} has no turn to run. Leave it out.`)
  return { file, bytes, turns: recorded.exchanges.length, variants: yield* variantsOf(recorded, host, flags) }
})

const loadScore = (file: string): Effect.Effect<Score, Failure, FileSystem> =>
  Effect.filterOrFail(
    importDefault(file),
    (score): score is Score => typeof score === "function",
    () => usageError(`${file} must export a function, as in: export default (report) => report.calls.unmatched === 0`),
  )

/** The run has been paid for, so a score that fails costs it only that. */
const scoreOf = (score: Score, report: RerunReport, file: string, variant: string): Effect.Effect<number | null> =>
  Effect.tryPromise({
    try: async () => score(report, { file, variant }),
    catch: (error) => toFailure(error).message,
  }).pipe(
    Effect.filterOrFail(
      (given) => typeof given === "boolean" || Number.isFinite(given),
      () => "It must give a number or a boolean.",
    ),
    Effect.map(Number),
    Effect.catchAll((why) => Effect.as(note(`The score failed: ${why}`), null)),
  )

/** A price that names no model is for all of them. */
const pricesFor = ({ agent }: Variant, host: HostFile | undefined, flags: EvalFlags): Record<string, Price> => ({
  ...host?.prices,
  ...Object.fromEntries(flags.price.map(({ model = agent.model.id, price }) => [model, price])),
})

/** All that can be wrong with the input is found before the first request. */
const prepare = Effect.fnUntraced(function* (flags: EvalFlags) {
  if (flags.files.length === 0) return yield* usageError('Name a recording. Make one with "wakeline export ID > FILE".')
  if (flags.models.length + flags.systems.length === 0 && !flags.agents) {
    return yield* usageError("There is nothing to compare. Add --model, --system or --agents.")
  }
  if (flags.live.length > 0 && !flags.agents) return yield* usageError("--live needs the tool's code. Add --agents.")

  const host = flags.agents === undefined ? undefined : yield* loadHostFile(flags.agents)
  const score = flags.score === undefined ? undefined : yield* loadScore(flags.score)
  const cases = yield* Effect.forEach(flags.files, (file) => readCase(file, host, flags))
  const unpriced = cases
    .flatMap(({ variants }) => variants)
    .find((variant) => !priceOf(priceTable(pricesFor(variant, host, flags)), variant.agent.model.id))
  if (flags.maxCost !== undefined && unpriced) {
    return yield* usageError(`--max-cost needs the price of "${unpriced.agent.model.id}". Give it with --price.`)
  }
  return { host, score, cases }
})

/** The body of `wakeline eval`. */
export const runEval = Effect.fnUntraced(function* (flags: EvalFlags): HandlerReturn {
  const { host, score, cases } = yield* prepare(flags)
  const { repeat: repeats = 1, maxCost = Number.POSITIVE_INFINITY, live } = flags
  const page = { style: styleFor(process.stdout), width: widthOf(process.stdout) }
  const planned = repeats * cases.reduce((sum, { variants }) => sum + variants.length, 0)
  const runs: Array<Run> = []
  let spent = 0

  const runOne = Effect.fnUntraced(function* ({ file, bytes, turns }: Case, variant: Variant, repeat: number) {
    const { name, agent } = variant
    let turn = 0
    const progress = (): void => {
      const cost = spent > 0 ? `, ${describeCost(spent)} so far` : ""
      if (++turn > turns) return
      Effect.runSync(note(`[${runs.length + 1}/${planned}] ${file}, ${name}: turn ${turn} of ${turns}${cost}`))
    }
    progress()
    const maxCostUsd = flags.maxCost && maxCost - spent
    const prices = pricesFor(variant, host, flags)
    const report = yield* Effect.tryPromise({
      try: (signal) => rerun(bytes, { agent, live, prices, maxCostUsd, signal, onTurn: progress }),
      catch: toFailure,
    })
    spent += report.usage.costUsd ?? 0

    const { recording, ...rest } = report
    const points = score ? yield* scoreOf(score, report, file, name) : null
    const run = {
      file,
      variant: name,
      model: agent.model.id,
      repeat,
      score: points,
      firstDifference: firstDifference(report),
      ...rest,
    }
    runs.push(run)
    if (flags.json) yield* printJson({ ...run, recording })
  })

  for (const one of cases) {
    const first = runs.length
    for (let repeat = 1; repeat <= repeats; repeat++) {
      for (const variant of one.variants) if (spent < maxCost) yield* runOne(one, variant, repeat)
    }
    if (!flags.json && runs.length > first) yield* print(describeRuns(runs.slice(first), page))
  }
  if (!flags.json && cases.length > 1) yield* print(describeTotals(runs, page))

  if (spent >= maxCost) {
    const message = `The limit of $${maxCost} was reached in run ${runs.length} of ${planned}. Raise --max-cost for the rest.`
    return yield* new Failure({ code: ExitCode.limit, message })
  }
  const failures = runs.flatMap(({ turns }) => turns).filter(({ today }) => today.result.reason === "failed")
  if (failures.length > 0)
    return yield* failed(`${counted(failures.length, "turn")} failed: ${failures[0]?.today.result.error}`)
})
