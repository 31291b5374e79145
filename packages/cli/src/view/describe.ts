// The words for calls, results, usage and incidents, shared by live progress and the transcript.
import * as Predicate from "effect/Predicate"
import type { CallPart, CallResult } from "wakeline/conversation"
import type { Block, EventOf, JsonObject, Message, SessionEvent, Usage } from "wakeline/effect"
import type { RestoredFile } from "wakeline/tools"
import type { Style } from "./style.ts"
import { counted, excerpt, grouped, oneLine, plain } from "./text.ts"

/** How much of a call and its result is shown. */
export interface Room {
  readonly width: number
  readonly resultLines: number
  readonly diffLines: number
}

/** Content as text, with a placeholder for each image. */
export const describeContent = (blocks: ReadonlyArray<Block>): string =>
  blocks.map((block) => (block.type === "text" ? block.text : `[${block.mediaType}]`)).join("\n")

/** "steer from user", "inject from extension files". */
export const describeMessage = ({ kind, sender }: Pick<Message, "kind" | "sender">): string =>
  oneLine(`${kind} from ${sender.kind} ${sender.name ?? ""}`, 80)

/** The arguments that say best what a call does, in order of preference. */
const TELLING = ["command", "pattern", "path", "description", "task", "prompt", "question"]

const subjectOf = (input: JsonObject): string =>
  TELLING.map((key) => input[key]).find(Predicate.isString) ??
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
export const describeFile = (file: RestoredFile): string =>
  file.outcome === "skipped" ? `skipped ${file.path}: ${file.reason}` : `${file.outcome} ${file.path}`

/** "$0.0026", "$12.50". */
export const describeCost = (usd: number): string => `$${usd.toFixed(usd < 1 ? 4 : 2)}`

/** "1,200 tokens in (1,000 cached), 80 out, cost $0.0026". */
export const describeUsage = (usage: Usage): string => {
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd } = usage
  const cached = cacheReadTokens > 0 ? ` (${grouped(cacheReadTokens)} cached)` : ""
  const cost = costUsd === null ? "unknown" : describeCost(costUsd)
  const input = counted(inputTokens + cacheReadTokens + cacheWriteTokens, "token")
  return `${input} in${cached}, ${grouped(outputTokens)} out, cost ${cost}`
}

/** "0.5 s", "12 s", "3 min". */
export const describeDuration = (ms: number): string => {
  if (ms >= 172_800_000) return `${Math.round(ms / 86_400_000)} days`
  if (ms >= 7_200_000) return `${Math.round(ms / 3_600_000)} h`
  return ms >= 120_000 ? `${Math.round(ms / 60_000)} min` : `${Number((ms / 1000).toFixed(ms < 10_000 ? 1 : 0))} s`
}

/** Why an agent stands still when its log cannot be written. */
export const describeStoreFailure = (cause: string): string => `Nothing can be saved, so the agent waits: ${cause}`

const NUDGES: Readonly<Record<EventOf<"turn.nudged">["cause"], string>> = {
  brief: "the model is told what form to answer in",
  truncated: "the reply was cut off, so the model is told to go on",
  output: "the model is asked again for a typed result",
  repeat: "the model repeats itself, and is told so",
  continue: "the model is told to go on",
}

/** The words for an event that breaks the usual course of a turn. */
export const incidentOf = (event: SessionEvent): string | undefined => {
  switch (event.type) {
    case "turn.resumed":
      return "recovered: the process stopped in the middle of this turn, which now goes on"
    case "model.retried":
      return `attempt ${event.attempt} failed, next in ${describeDuration(event.waitMs)}: ${event.error}`
    case "request.repaired":
      return `the provider refused the request, so its ${event.removed} will be left out`
    case "step.interrupted":
      return "the running request was interrupted and discarded"
    case "turn.nudged":
      return NUDGES[event.cause]
    case "output.rejected":
      return `the answer does not fit its schema: ${event.problem}`
    case "compaction.started":
      return "compacting: the model is asked for a summary of the history"
    case "compaction.finished":
      return `compacted: a summary of ${counted(event.summary.length, "character")} replaces the history`
    case "custom":
      return event.name === "warning" && Predicate.hasProperty(event.data, "text") ? String(event.data.text) : undefined
    default:
      return undefined
  }
}

/** A line for an inner call or an event that breaks the usual course of a turn, and nothing for the others. */
export const describeIncident = (event: SessionEvent, style: Style): string | undefined => {
  if (event.type === "inner.started") return style.dim(`  · ${oneLine(`${event.name} ${subjectOf(event.input)}`, 96)}`)
  const text = incidentOf(event)
  return text && style.yellow(`! ${plain(text)}`)
}
