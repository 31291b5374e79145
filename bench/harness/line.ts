// One line of the table, and how it is judged and printed.

export type Figures = Readonly<Record<string, number>>

/** One figure, by the name of its case. Ours is named `wakeline`, and one that was not run is missing. */
export type Values = Readonly<Record<string, number | undefined>>

export interface Target {
  readonly text: string
  /** Says nothing when a figure that it needs was not measured. */
  readonly isReached: (ours: number, values: Values) => boolean | undefined
}

export interface Line {
  readonly label: string
  readonly values: Values
  readonly target?: Target
}

/** The figure of this name, from each contender that has it. */
export const pick = (results: Readonly<Record<string, Figures>>, figure: string): Values =>
  Object.fromEntries(Object.entries(results).map(([name, figures]) => [name, figures[figure]]))

/** A target that compares wakeline's figure with another on its line. */
const against = (other: string, text: string, holds: (ours: number, theirs: number) => boolean): Target => ({
  text,
  isReached: (ours, { [other]: theirs }) => (theirs === undefined ? undefined : holds(ours, theirs)),
})

export const atMost = (factor: number, other: string): Target =>
  against(other, `≤ ${factor}× ${other}`, (ours, theirs) => ours <= factor * theirs)

export const atLeast = (factor: number, other: string): Target =>
  against(other, `≥ ${factor}× ${other}`, (ours, theirs) => ours >= factor * theirs)

export const under = (limit: number): Target => ({ text: `< ${limit}`, isReached: (ours) => ours < limit })

export const upTo = (limit: number): Target => ({ text: `≤ ${limit}`, isReached: (ours) => ours <= limit })

export const count = (value: number): string => value.toLocaleString("en")

const rounded = (value: number, digits: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: digits })

const cellsOf = ({ label, values, target }: Line): ReadonlyArray<string> => {
  const { wakeline: ours, ...others } = values
  const compared = Object.entries(others).flatMap(([name, theirs]) => {
    if (theirs === undefined) return []
    const ratio = ours !== undefined && theirs > 0 ? ` (${rounded(ours / theirs, 3)}×)` : ""
    return `${name} ${rounded(theirs, 3)}${ratio}`
  })

  const isReached = ours === undefined ? undefined : target?.isReached(ours, values)
  const verdict = isReached === undefined ? "not measured" : isReached ? "yes" : "**no**"
  return [
    label,
    ours === undefined ? "" : rounded(ours, 3),
    compared.join(", "),
    ...(target ? [target.text, verdict] : ["", ""]),
  ]
}

const HEAD = ["Measure", "wakeline", "Others (wakeline ÷ each)", "Target", "Reached"]

/** The lines that have a figure, as a Markdown table. */
export const table = (lines: ReadonlyArray<Line>): string => {
  const measured = lines.filter(({ values }) => Object.values(values).some((value) => value !== undefined))
  return [HEAD, HEAD.map(() => "---"), ...measured.map(cellsOf)].map((cells) => `| ${cells.join(" | ")} |`).join("\n")
}
