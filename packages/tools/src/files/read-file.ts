import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type Content, type Tool, tool } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { onDisk } from "../file-system.ts"
import { ToolError } from "../tool-error.ts"
import { locate, type Workspace } from "../workspace.ts"
import { correctSpelling, describeSpelling } from "./confusable-characters.ts"
import { load, MAX_FILE_MB } from "./disk.ts"
import { decode, type TextFile } from "./encoding.ts"
import { showImage } from "./image.ts"
import { PAGE_LINES, page } from "./page.ts"
import { isPdf, showPdf } from "./pdf.ts"
import { markSeen } from "./seen.ts"

const Input = Argument.all({
  path: Argument.text("The file, relative to the workspace"),
  offset: Argument.optional(Argument.count("The first line to show, counted from 1")),
  limit: Argument.optional(Argument.count(`Lines to show. Default ${PAGE_LINES}`)),
})

/** The `read_file` tool. */
export const readFile = (workspace: Workspace): Tool =>
  tool({
    name: "read_file",
    description:
      "Read a text file, or look at a PDF or a PNG, JPEG, GIF or WebP image. Each line is shown after its number and a tab, " +
      "which are not part of the file. A long file comes in pages, and each says which offset to ask for next.",
    input: Input,
    concurrent: true,
    idempotent: true,
    writes: false,
    run: (input, { agent }) =>
      Effect.gen(function* () {
        const path = yield* correctSpelling(workspace, input.path)
        const location = yield* locate(workspace, path)
        const file = yield* load(location)
        if (file === undefined) return yield* new ToolError(`${input.path} does not exist. Find the file with glob.`)

        const content = yield* show(input, file.bytes, file.whole)
        if (file.whole) yield* markSeen(workspace, agent, location, file.bytes)
        const isRespelled = path !== input.path && typeof content === "string"
        return isRespelled ? `${content}\n[This is ${describeSpelling(path, input.path)}.]` : content
      }).pipe(onDisk(input.path)),
  })

/** A file's bytes as the model sees them. */
export const show = (input: typeof Input.Type, bytes: Buffer, whole: boolean): Either.Either<Content, ToolError> => {
  if (isPdf(bytes)) return showPdf(input.path, bytes)
  const text = decode(bytes)
  return text ? showText(input, text, whole) : showImage(input.path, bytes)
}

const showText = (
  { path, offset = 1, limit = PAGE_LINES }: typeof Input.Type,
  { text, encoding }: TextFile,
  whole: boolean,
): Either.Either<Content, ToolError> => {
  if (text === "") return Either.right("(empty file)")

  const { lines, total } = page(text, offset, limit)
  const last = offset + lines.length - 1
  const notes = [
    last < total && `[Lines ${offset} to ${last} of ${total}. Go on with offset ${last + 1}.]`,
    !whole && `[Only the first ${MAX_FILE_MB} MB of this file can be read. Reach the rest with grep or bash.]`,
    encoding.name === "Latin-1" && "[This file is not UTF-8, and is shown as Latin-1. Edits keep its other bytes.]",
  ].filter((note) => note !== false)

  return lines.length === 0
    ? Either.left(new ToolError([`${path} ends at line ${total}. Use an offset up to that.`, ...notes].join("\n")))
    : Either.right([...lines, ...notes].join("\n"))
}
