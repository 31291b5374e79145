// The runs of an eval, side by side.
import { isDeepStrictEqual } from "node:util"
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui"
import * as Arr from "effect/Array"
import type { Usage } from "wakeline"
import type { RerunReport } from "wakeline/testing"
import { describeCost } from "../view/figures.ts"
import type { Style } from "../view/style.ts"
import { columns as aligned, oneLine, plain, withCommas } from "../view/text.ts"
import { type FirstDifference, showAnswer, showCall } from "./difference.ts"

/** One rerun of one file. */
export interface Run extends Omit<RerunReport, "recording"> {
  readonly file: string
  readonly variant: string
  readonly model: string
  readonly repeat: number
  readonly score: number | null
  readonly firstDifference: FirstDifference | null
}

interface Page {
  readonly style: Style
  readonly width: number
}

type Side = Run["turns"][number]["today"]
type Runs = Arr.NonEmptyReadonlyArray<Run>

const GAP = " │ "
const NARROWEST = 24
const SHOWN = { calls: 8, lines: 12 }

const byVariant = (runs: ReadonlyArray<Run>): ReadonlyArray<Runs> =>
  Object.values(Arr.groupBy(runs, ({ variant }) => `:${variant}`))

const pad = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - visibleWidth(text)))

const atMost = (lines: ReadonlyArray<string>, most: number, style: Style): ReadonlyArray<string> =>
  lines.length > most + 1 ? [...lines.slice(0, most), style.dim(`… ${lines.length - most} more`)] : lines

/** A call that the recording does not have at this place is marked. */
const cell = (side: Side, recorded: Side, { style, width }: Page): ReadonlyArray<string> => {
  const calls = side.calls.map((call, at) => {
    const isSame = isDeepStrictEqual(call, recorded.calls[at])
    const lines = wrapTextWithAnsi(oneLine(showCall(call), 2 * width - 8), width - 2)
    return lines.map((line, row) =>
      (isSame ? style.cyan : style.yellow)(`${row > 0 ? " " : isSame ? "●" : "≠"} ${line}`),
    )
  })
  const answer = wrapTextWithAnsi(plain(showAnswer(side)).replaceAll("\t", "  ").trim() || "(no answer)", width)
  const rest = calls.length - SHOWN.calls
  return [
    ...calls.slice(0, SHOWN.calls).flat(),
    ...(rest > 0 ? [style.dim(`… ${rest} more`)] : []),
    ...atMost(answer, SHOWN.lines, style),
  ]
}

/** Columns that do not fit beside each other go on below. */
const describeTurn = (index: number, firsts: Runs, { style, width }: Page): ReadonlyArray<string> => {
  const { message, recorded } = firsts[0].turns[index] ?? {}
  if (!recorded) return []
  const sides = [
    { name: "recorded", side: recorded },
    ...firsts.flatMap(({ variant, turns }) =>
      turns.slice(index, index + 1).map(({ today }) => ({ name: variant, side: today })),
    ),
  ]
  const fitting = Math.max(1, Math.floor((width + GAP.length) / (NARROWEST + GAP.length)))
  const across = Math.ceil(sides.length / Math.ceil(sides.length / fitting))
  const room = Math.max(10, Math.floor((width + GAP.length) / across) - GAP.length)

  const blocks = Arr.chunksOf(sides, across).flatMap((block) => {
    const cells = block.map(({ name, side }) => [
      style.underline(truncateToWidth(plain(name), room, "…")),
      ...cell(side, recorded, { style, width: room }),
    ])
    const height = Math.max(...cells.map(({ length }) => length))
    const row = (at: number): string =>
      cells
        .map((lines) => pad(lines[at] ?? "", room))
        .join(style.dim(GAP))
        .trimEnd()
    return [...Arr.makeBy(height, row), ""]
  })
  return [style.bold(oneLine(`Turn ${index + 1}: ${message}`, width)), ...blocks]
}

const mean = (values: ReadonlyArray<number>): number => values.reduce((sum, value) => sum + value, 0) / values.length
const rounded = (value: number): string => String(Number(value.toFixed(2)))

const tokensOf = (usage: Usage): number =>
  usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens + usage.outputTokens

const scoreOf = (runs: Runs): string => {
  const scores = runs.flatMap(({ score }) => score ?? [])
  if (scores.length === 0) return "-"
  const [least, most] = [Math.min(...scores), Math.max(...scores)]
  return rounded(mean(scores)) + (least < most ? ` (${rounded(least)} to ${rounded(most)})` : "")
}

/** Each figure is the mean of a variant's runs. */
const table = (variants: ReadonlyArray<Runs>, { style }: Page): ReadonlyArray<string> => {
  const all = variants.flat()
  const count = (kind: keyof Run["calls"]) => (runs: Runs) => rounded(mean(runs.map(({ calls }) => calls[kind])))
  const cost = (runs: Runs): string => {
    const usd = mean(runs.map(({ usage }) => usage.costUsd ?? Number.NaN))
    return Number.isNaN(usd) ? "unknown" : describeCost(usd)
  }
  const columns: Readonly<Record<string, ((runs: Runs) => string) | false>> = {
    "": ([{ variant }]) => plain(variant),
    "same calls": (runs) => `${runs.filter(({ firstDifference }) => !firstDifference?.call).length}/${runs.length}`,
    matched: count("matched"),
    unmatched: count("unmatched"),
    live: all.some(({ calls }) => calls.live > 0) && count("live"),
    tokens: (runs) => withCommas(Math.round(mean(runs.map(({ usage }) => tokensOf(usage))))),
    cost,
    score: all.some(({ score }) => score !== null) && scoreOf,
  }
  const shown = Object.entries(columns).flatMap(([name, of]) => (of ? [[name, ...variants.map(of)]] : []))
  const [head = "", ...rows] = aligned(Arr.makeBy(variants.length + 1, (at) => shown.map((column) => column[at] ?? "")))
  return [style.dim(head), ...rows]
}

const describeDifference = (runs: Runs, { style, width }: Page): ReadonlyArray<string> => {
  const {
    variant,
    repeat,
    firstDifference: found,
  } = runs.find(({ firstDifference }) => firstDifference?.call) ?? runs[0]
  const name = plain(variant) + (runs.length > 1 ? `, run ${repeat}` : "")
  if (!found) return [`${name}: the same calls and answers as recorded`]
  if (!found.call) return [`${name}: the same calls, and another answer in turn ${found.turn}`]
  return [
    `${name}: first differs at call ${found.call} of turn ${found.turn}`,
    style.red(`  - ${oneLine(found.recorded, width - 4)}`),
    style.green(`  + ${oneLine(found.today, width - 4)}`),
  ]
}

/** One file's runs: each turn of each variant's first run, where each left the recording, and their figures. */
export const describeRuns = (runs: ReadonlyArray<Run>, page: Page): string => {
  const variants = byVariant(runs)
  const firsts = variants.map(([first]) => first)
  if (!Arr.isNonEmptyArray(firsts)) return ""

  const [{ file, model, turns }] = firsts
  return `${[
    `\n${page.style.bold(plain(file))} ${page.style.dim(`(baseline: the recorded prompt on ${plain(model)})`)}\n`,
    ...turns.flatMap((_, index) => describeTurn(index, firsts, page)),
    ...variants.flatMap((runs) => describeDifference(runs, page)),
    "",
    ...table(variants, page),
  ].join("\n")}\n`
}

/** The figures of all files together. */
export const describeTotals = (runs: ReadonlyArray<Run>, page: Page): string =>
  `\n${[page.style.bold("All files"), ...table(byVariant(runs), page)].join("\n")}\n`
