// Calls and their results, as an editor shows them.
import * as Path from "node:path"
import type { PlanEntry, ToolCall, ToolCallContent, ToolKind } from "@agentclientprotocol/sdk"
import { parsePatch } from "diff"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { CallResult } from "wakeline/conversation"
import type { JsonObject } from "wakeline/effect"
import { toAcp } from "./content.ts"

const KINDS = new Map<string, ToolKind>([
  ["bash", "execute"],
  ["read_file", "read"],
  ["read_output", "read"],
  ["write_file", "edit"],
  ["edit_file", "edit"],
  ["grep", "search"],
  ["glob", "search"],
  ["todo_write", "think"],
  ["notes", "think"],
])

/** The arguments that say best what a call does, in order of preference. */
const TITLE_ARGUMENTS = ["command", "pattern", "path", "description", "task", "prompt", "question", "name"]
const MAX_TITLE_CHARS = 200

const isChange = Schema.is(Schema.Struct({ path: Schema.String, diff: Schema.String }))
const isPlan = Schema.is(
  Schema.Struct({
    todos: Schema.Array(
      Schema.Struct({ content: Schema.String, status: Schema.Literal("pending", "in_progress", "completed") }),
    ),
  }),
)

/** A call that has yet to run. */
export const describeCall = (toolCallId: string, name: string, input: JsonObject, cwd: string): ToolCall => {
  const subject = TITLE_ARGUMENTS.map((key) => input[key]).find(Predicate.isString) ?? ""
  return {
    toolCallId,
    name,
    title: `${name} ${subject}`.replace(/\s+/g, " ").trim().slice(0, MAX_TITLE_CHARS).toWellFormed(),
    kind: KINDS.get(name) ?? "other",
    status: "pending",
    locations: KINDS.has(name) && Predicate.isString(input.path) ? [{ path: Path.resolve(cwd, input.path) }] : [],
    rawInput: input,
  }
}

/** The diff of a result that has one, and else its content. */
export const describeResult = ({ details, content }: CallResult, cwd: string): Array<ToolCallContent> => {
  const diffs = isChange(details) ? diffsOf(Path.resolve(cwd, details.path), details.diff) : []
  return diffs.length > 0 ? diffs : content.map((block) => ({ type: "content", content: toAcp(block) }))
}

/** One for each hunk. None for a diff that was cut short. */
const diffsOf = (path: string, unified: string): Array<ToolCallContent> => {
  const [patch] = Either.getOrElse(
    Either.try(() => parsePatch(unified)),
    () => [],
  )
  const side = (lines: ReadonlyArray<string>, sign: string): string =>
    lines.flatMap((line) => (line[0] === sign || line[0] === " " ? `${line.slice(1)}\n` : [])).join("")

  return (patch?.hunks ?? []).map(({ lines }) => ({
    type: "diff",
    path,
    oldText: patch?.oldFileName === "/dev/null" ? null : side(lines, "-"),
    newText: side(lines, "+"),
  }))
}

/** The plan that a result sets, if it sets one. */
export const planOf = ({ details }: CallResult): Array<PlanEntry> | undefined =>
  isPlan(details) ? details.todos.map(({ content, status }) => ({ content, status, priority: "medium" })) : undefined
