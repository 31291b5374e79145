import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { type Agent, type Tool, tool, type WakelineError } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { onDisk } from "../file-system.ts"
import { ToolError } from "../tool-error.ts"
import type { Location, Workspace } from "../workspace.ts"
import { changeFile, type Revision, tooLarge } from "./change.ts"
import { correctSpelling } from "./confusable-characters.ts"
import { diffOf } from "./diff.ts"
import { MAX_FILE_BYTES } from "./disk.ts"
import { decode } from "./encoding.ts"
import { describeMiss } from "./nearest-match.ts"
import { type Edit, type Miss, replace } from "./replace.ts"
import { seenContent, staleHash } from "./seen.ts"

/** The `edit_file` tool. */
export const editFile = (workspace: Workspace): Tool =>
  tool({
    name: "edit_file",
    description:
      "Replace exact text in a file. old_text must match in one place only, indentation included, so give enough " +
      "of the lines around it. Leave out the line numbers that read_file shows.",
    input: Argument.all({
      path: Argument.text("The file, relative to the workspace"),
      old_text: Argument.text("The text to replace, exactly as it stands"),
      new_text: Schema.String.annotations({ description: "The text to put in its place" }),
      replace_all: Argument.optional(Schema.Boolean.annotations({ description: "Replace every match" })),
    }),
    run: ({ path, old_text, new_text, replace_all = false }, { agent }) =>
      Effect.flatMap(onDisk(path)(correctSpelling(workspace, path)), (actual) =>
        changeFile(workspace, agent, actual, (location, before) =>
          Effect.gen(function* () {
            if (before === undefined) {
              return yield* new ToolError(`${path} does not exist. Check the path, or create it with write_file.`)
            }
            const edit = { oldText: old_text.toWellFormed(), newText: new_text.toWellFormed(), all: replace_all }
            const { bytes, summary } = yield* revise(actual, before, edit)
            return { bytes, summary: summary + (yield* unseenChanges(agent, location, before)) }
          }),
        ),
      ),
  })

const revise = (path: string, before: Buffer, edit: Edit): Either.Either<Revision, ToolError> =>
  Either.gen(function* () {
    const file = yield* Either.fromNullable(
      decode(before),
      () => new ToolError(`${path} is binary. Change it with a program, through bash.`),
    )
    const { text, count } = yield* Either.mapLeft(replace(file.text, edit, MAX_FILE_BYTES), (miss) =>
      explain(miss, path, file.text, edit),
    )
    if (text === file.text) {
      return yield* Either.left(new ToolError("new_text is the same as old_text. Give the text as it should become."))
    }

    const bytes = yield* Either.fromNullable(
      file.encoding.encode(text),
      () => new ToolError(`${path} is not UTF-8 and cannot hold some of new_text. Use ASCII, or convert it first.`),
    )
    return { bytes, summary: count === 1 ? `Edited ${path}.` : `Edited ${path} in ${count} places.` }
  })

const explain = (miss: Miss, path: string, text: string, edit: Edit): ToolError => {
  switch (miss.reason) {
    case "absent":
      return new ToolError(`old_text was not found in ${path}. ${describeMiss(text, edit.oldText)}`)
    case "ambiguous":
      return new ToolError(
        `old_text matches more than once in ${path} (line ${miss.lines.join(", ")}). ` +
          "Add surrounding lines to make it unique, or set replace_all.",
      )
    case "oversized":
      return tooLarge(path)
  }
}

/** An edit marks the whole file as seen, so it has to show what else has changed there since the agent looked. */
const unseenChanges = Effect.fnUntraced(function* (
  agent: Agent,
  location: Location,
  before: Buffer,
): Effect.fn.Return<string, WakelineError> {
  const hash = staleHash(agent, location, before)
  if (hash === undefined) return ""

  const seen = yield* seenContent(agent, hash)
  const changes = seen ? `\n${diffOf(location.relative, seen, before)}` : " Read it again."
  return ` The file had also changed since you last saw it.${changes}`
})
