import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Tool, tool } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { onDisk } from "../file-system.ts"
import { ToolError } from "../tool-error.ts"
import type { Workspace } from "../workspace.ts"
import { changeFile } from "./change.ts"
import { correctSpelling, describeSpelling } from "./confusable-characters.ts"
import { decode } from "./encoding.ts"
import { staleHash } from "./seen.ts"

/** The `write_file` tool. */
export const writeFile = (workspace: Workspace): Tool =>
  tool({
    name: "write_file",
    description:
      "Create a file, with any missing directories, or replace all of its content. A replaced file keeps its " +
      "encoding and line endings. To change a part of a file, use edit_file.",
    input: Argument.all({
      path: Argument.text("The file, relative to the workspace"),
      content: Schema.String.annotations({ description: "The whole text of the file" }),
    }),
    run: ({ path, content }, { agent }) =>
      changeFile(workspace, agent, path, (location, before) => {
        if (before && staleHash(agent, location, before)) {
          return Effect.fail(
            new ToolError(`${path} has changed since you last saw it, so nothing was written. Read it again first.`),
          )
        }
        const bytes = savedLike(before, content.toWellFormed())
        const summary = `${before ? "Replaced" : "Created"} ${path} (${bytes.length} bytes).`
        return Effect.map(onDisk(path)(correctSpelling(workspace, path)), (twin) => ({
          bytes,
          summary: twin === path ? summary : `${summary} It did not replace ${describeSpelling(twin, path)}.`,
        }))
      }),
  })

/** The model sees neither a file's encoding nor its line endings, so a rewrite must not be what loses them. */
const savedLike = (before: Buffer | undefined, content: string): Buffer => {
  const old = before && decode(before)
  if (old === undefined) return Buffer.from(content)

  const isCrlf = old.text.includes("\r\n") && !/(?<!\r)\n/.test(old.text)
  const text = isCrlf ? content.replace(/\r?\n/g, "\r\n") : content
  return old.encoding.encode(text.replace(/^\uFEFF/, "")) ?? Buffer.from(text)
}
