// The words for calls and their results.
import * as Predicate from "effect/Predicate"
import type { CallPart, CallResult } from "wakeline/conversation"
import type { JsonObject, SessionEvent } from "wakeline/effect"
import type { RestoredFile } from "wakeline/tools"
import { describeContent } from "./messages.ts"
import type { Style } from "./style.ts"
import { excerpt, oneLine } from "./text.ts"

/** How much of a call and its result is shown. */
export interface Room {
  readonly width: number
  readonly resultLines: number
  readonly diffLines: number
}

/** The arguments that say best what a call does, in order of preference. */
const SUBJECT_KEYS = ["command", "pattern", "path", "description", "task", "prompt", "question"]

/** The argument that says what a call does. */
export const subjectOf = (input: JsonObject): string =>
  SUBJECT_KEYS.map((key) => input[key]).find(Predicate.isString) ??
  (Object.keys(input).length > 0 ? JSON.stringify(input) : "")

/** A call on one line: its tool and its most telling argument. */
export const describeCall = (name: string, input: JsonObject, room: Room, style: Style): string => {
  const tool = oneLine(name, 64)
  const subject = oneLine(subjectOf(input), Math.max(20, room.width - tool.length - 3))
  return `${style.cyan("●")} ${style.bold(tool)} ${subject}`.trimEnd()
}

/** A short name for the `n`th child, from the call that began it. The number tells apart children that begin alike. */
export const describeChild = (n: number, input: JsonObject = {}): string =>
  `#${n} ${oneLine(subjectOf(input), 24)}`.trimEnd()

/** The heading of a result that does not stand right under its call. A call that never started has had no line yet. */
export const resultHeading = ({ name, input, started }: CallPart, room: Room, style: Style): string =>
  started
    ? style.dim(oneLine(`○ result of ${name} ${subjectOf(input)}`, room.width))
    : describeCall(name, input, room, style)

/** Colours a line of a unified diff. */
export const paintDiff = (line: string, style: Style): string =>
  line.startsWith("+") ? style.green(line) : line.startsWith("-") ? style.red(line) : style.dim(line)

/** The hunks of the change that a call made, if it made one. */
export const diffOf = ({ details, isError }: CallResult): string | undefined => {
  const diff = Predicate.hasProperty(details, "diff") && Predicate.isString(details.diff) ? details.diff : ""
  const firstHunk = diff.search(/^@@/m)
  return firstHunk >= 0 && !isError ? diff.slice(firstHunk) : undefined
}

/** A result as lines to put under its call: the diff if it has one, and else the start of its text. */
export const describeResult = (result: CallResult, room: Room, style: Style): ReadonlyArray<string> => {
  const { content, isError } = result
  const width = room.width - 4
  const diff = diffOf(result)

  const lines = diff
    ? excerpt(diff, room.diffLines, width).map((line) => paintDiff(line, style))
    : excerpt(describeContent(content), room.resultLines, width).map(isError ? style.red : style.dim)
  const mark = isError ? style.red("✗") : style.dim("└")
  return lines.map((line, index) => `  ${index === 0 ? mark : " "} ${line}`)
}

/** What an ACP subagent did, as lines to put under its prompt. None for any other event. */
export const describeAcp = (event: SessionEvent, room: Room, style: Style): ReadonlyArray<string> => {
  const note = event.type === "custom" && event.name === "acp" ? event.data : undefined
  if (!Predicate.hasProperty(note, "kind") || !Predicate.hasProperty(note, "text")) return []

  const [kind, text, width] = [String(note.kind), String(note.text), room.width - 6]
  if (kind === "call") return [`  ${style.cyan("●")} ${oneLine(text, width)}`]
  if (kind === "text") return excerpt(text, room.diffLines, Infinity).map((line) => `  ${line}`)
  if (kind !== "result" && kind !== "error") return [`  ${style.dim(oneLine(`${kind}: ${text}`, width))}`]

  const [mark, paint] = kind === "error" ? ["✗", style.red] : ["└", style.dim]
  return excerpt(text, room.resultLines, width).map((line, index) => paint(`    ${index === 0 ? mark : " "} ${line}`))
}

/** What became of a file that was to be restored. */
export const describeRestoredFile = (file: RestoredFile): string =>
  file.outcome === "skipped" ? `skipped ${file.path}: ${file.reason}` : `${file.outcome} ${file.path}`
