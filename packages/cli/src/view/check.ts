import type { CheckReport, Finding } from "wakeline/effect"
import { describeCost } from "./figures.ts"
import type { Style } from "./style.ts"
import { counted, oneLine, withCommas } from "./text.ts"

const KINDS: Readonly<Record<Finding["kind"], string>> = {
  "definition-missing": "would not open",
  "setup-failed": "would not open",
  "tool-missing": "would have a call stranded",
  "input-invalid": "would have a call stranded",
  "approval-changed": "would have an approval changed",
  "would-deny": "made a call that is now refused",
  "cache-lost": "would lose the prompt cache",
}

const SHOWN = { messages: 5, sessions: 4, chars: 400 }

/** Whether a finding fails the check. */
export const breaksSession = ({ kind }: Finding): boolean => kind !== "would-deny" && kind !== "cache-lost"

const sessionsOf = (findings: ReadonlyArray<Finding>): ReadonlyArray<string> => [
  ...new Set(findings.map(({ session }) => session)),
]

const listed = (findings: ReadonlyArray<Finding>): string => {
  const ids = sessionsOf(findings)
  const rest = ids.length - SHOWN.sessions
  return (
    oneLine(ids.slice(0, SHOWN.sessions).join(", "), SHOWN.chars) + (rest > 0 ? ` and ${withCommas(rest)} more` : "")
  )
}

const costOf = (findings: ReadonlyArray<Finding>): string => {
  const tokens = findings.reduce((sum, { tokens = 0 }) => sum + tokens, 0)
  const usd = findings.reduce((sum, { costUsd }) => sum + (costUsd ?? Number.NaN), 0)
  return ` (${counted(tokens, "token")}, ${Number.isNaN(usd) ? "price unknown" : describeCost(usd)})`
}

const describeKind = (
  kind: string,
  meaning: string,
  findings: ReadonlyArray<Finding>,
  style: Style,
): ReadonlyArray<string> => {
  const byMessage = new Map<string, Array<Finding>>()
  for (const finding of findings) {
    // Each session has its own numbers, which the heading adds up.
    const message = finding.tokens === undefined ? finding.message : finding.message.replace(/, so .*/, ".")
    const same = byMessage.get(message) ?? []
    byMessage.set(message, same)
    same.push(finding)
  }
  const mark = findings.some(breaksSession) ? style.red("✗") : style.yellow("!")
  const cost = kind === "cache-lost" ? costOf(findings) : ""
  const rest = byMessage.size - SHOWN.messages
  return [
    `${mark} ${style.bold(kind)}: ${counted(sessionsOf(findings).length, "session")} ${meaning}${cost}`,
    ...[...byMessage]
      .slice(0, SHOWN.messages)
      .flatMap(([message, same]) => [`  ${oneLine(message, SHOWN.chars)}`, style.dim(`    ${listed(same)}`)]),
    ...(rest > 0 ? [style.dim(`  … ${counted(rest, "more message")}. --json has them all.`)] : []),
  ]
}

/** The findings of a check by kind, the worst first, and a verdict. */
export const describeCheck = ({ sessions, findings }: CheckReport, style: Style): string => {
  const groups = Object.entries(KINDS).flatMap(([kind, meaning]) => {
    const found = findings.filter((finding) => finding.kind === kind)
    return found.length > 0 ? describeKind(kind, meaning, found, style) : []
  })
  const broken = sessionsOf(findings.filter(breaksSession)).length
  const checked = `Checked ${counted(sessions, "session")}`
  const verdict =
    broken > 0
      ? `${style.red("✗")} ${checked}: this code would break ${withCommas(broken)}.`
      : `${style.green("✓")} ${checked}: ${sessions > 0 ? "this code breaks none" : "none here has a definition"}.`
  return `${[...groups, verdict].join("\n")}\n`
}
