import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type AgentContext, type Tool, tool } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { ToolError } from "../tool-error.ts"
import { locate, onDisk, type Workspace } from "../workspace.ts"
import { type Found, ripgrep } from "./ripgrep.ts"

const MAX_MATCHES = 200
const MAX_FILES = 500
const MAX_COLUMNS = 300
const MAX_PATTERN_CHARS = 10_000

const TRAITS = { concurrent: true, idempotent: true, timeoutMs: 60_000 }

/** The extension that offers `grep` and `glob`. */
export const searchTools =
  (workspace: Workspace) =>
  (ctx: AgentContext): void => {
    for (const define of [grep, glob]) ctx.tool(define(workspace))
  }

const grep = (workspace: Workspace): Tool =>
  tool({
    ...TRAITS,
    name: "grep",
    description:
      `Search the contents of files with ripgrep, and get up to ${MAX_MATCHES} matches as path:line:text. ` +
      "Binary files, node_modules and what .gitignore names are skipped, unless path names them.",
    input: Argument.all({
      pattern: Argument.text("A regular expression for one line, with no look-around. Begin with (?i) to ignore case"),
      path: Argument.optional(
        Schema.String.annotations({ description: "A file or directory. Default: the workspace" }),
      ),
    }),
    run: ({ pattern, path = "." }) =>
      Effect.gen(function* () {
        yield* checkPattern(pattern)
        const found = yield* ripgrep(workspace, {
          args: [
            ...["--line-number", "--with-filename", "--crlf"],
            ...[`--max-columns=${MAX_COLUMNS}`, "--max-columns-preview", `--regexp=${pattern}`],
          ],
          within: yield* locate(workspace, path),
          limit: MAX_MATCHES,
        })
        return list(found, "matches")
      }).pipe(onDisk(path)),
  })

const glob = (workspace: Workspace): Tool =>
  tool({
    ...TRAITS,
    name: "glob",
    description:
      `Find files by name, and get up to ${MAX_FILES} paths in order. ` +
      "node_modules and what .gitignore names are skipped, unless path names them.",
    input: Argument.all({
      pattern: Argument.text("Such as src/**/*.{ts,tsx}. One with no slash, such as *.md, matches at any depth"),
      path: Argument.optional(Schema.String.annotations({ description: "A directory. Default: the workspace" })),
    }),
    run: ({ pattern, path = "." }) =>
      Effect.gen(function* () {
        yield* checkPattern(pattern)
        const within = yield* locate(workspace, path)
        const { matcher } = yield* loadMatcher
        // Not ripgrep's own --glob, which brings back the ignored files that it matches.
        const keep = matcher(pattern, workspace, within)
        return list(yield* ripgrep(workspace, { args: ["--files"], within, keep, limit: MAX_FILES }), "files")
      }).pipe(onDisk(path)),
  })

const loadMatcher = Effect.promise(() => import("./matcher.ts"))

const checkPattern = (pattern: string): Effect.Effect<void, ToolError> =>
  pattern.length > MAX_PATTERN_CHARS || pattern.includes("\0")
    ? new ToolError(`The pattern is over ${MAX_PATTERN_CHARS} characters or holds a NUL character. Use another.`)
    : Effect.void

const list = ({ lines, more }: Found, what: string): string => {
  if (lines.length === 0) return `(no ${what})`
  const note = `[These are the first ${lines.length} ${what}. Narrow the pattern or the path to see others.]`
  return [...lines, ...(more ? [note] : [])].join("\n")
}
