import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type AgentContext, type Tool, tool } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { onDisk } from "../file-system.ts"
import { correctSpelling } from "../files/confusable-characters.ts"
import { ToolError } from "../tool-error.ts"
import { locate, type Workspace } from "../workspace.ts"
import { type Found, ripgrep } from "./ripgrep.ts"

const MAX_MATCHES = 200
const MAX_CONTEXT = 50
const MAX_FILES = 500
const MAX_COLUMNS = 300
const MAX_PATTERN_CHARS = 10_000

const TRAITS = { concurrent: true, idempotent: true, writes: false, timeoutMs: 60_000 }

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
      pattern: Argument.text("A regular expression for one line, with no look-around"),
      path: Argument.optional(
        Schema.String.annotations({ description: "A file or directory. Default: the workspace" }),
      ),
      glob: Argument.optional(Argument.text("Search only these files, such as *.{ts,tsx}, src/** or !*.test.ts")),
      ignore_case: Argument.optional(Schema.Boolean.annotations({ description: "Match either letter case" })),
      context: Argument.optional(Argument.count(`Lines to show around each match, up to ${MAX_CONTEXT}`, 0)),
    }),
    run: ({ pattern, path = ".", glob = "**", ignore_case = false, context = 0 }) =>
      Effect.gen(function* () {
        yield* checkPattern(pattern)
        yield* checkPattern(glob)
        const within = yield* locate(workspace, yield* correctSpelling(workspace, path))
        const isWanted = (yield* loadMatcher).matcher(glob, workspace, within)
        const found = yield* ripgrep(workspace, {
          args: [
            ...["--line-number", "--with-filename", "--crlf", "--null", "--no-context-separator"],
            ...[ignore_case ? "--ignore-case" : "--case-sensitive", `--context=${Math.min(context, MAX_CONTEXT)}`],
            ...[`--max-columns=${MAX_COLUMNS}`, "--max-columns-preview", `--regexp=${pattern}`],
          ],
          within,
          keep: (line) => isWanted(partsOf(line).file),
          limit: MAX_MATCHES,
        })
        return list(found, context > 0 && found.more ? "lines" : "matches", asGrepPrints(found.lines, context > 0))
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
        const within = yield* locate(workspace, yield* correctSpelling(workspace, path))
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

/** A line of ripgrep's `--null` output. The mark is `:` for a match and `-` for a line around one. */
const partsOf = (line: string): { readonly file: string; readonly number: number; readonly mark: string } => {
  const [, file = line, number, mark = ":"] = /^([^\0]*)\0(\d+)([:-])/.exec(line) ?? []
  return { file, number: Number(number), mark }
}

/** Lines as path:line:text or path-line-text, and if `grouped`, with `--` between those that are not neighbours. */
const asGrepPrints = (lines: ReadonlyArray<string>, grouped: boolean): ReadonlyArray<string> =>
  lines.flatMap((line, at) => {
    const [last, { file, number, mark }] = [partsOf(lines[at - 1] ?? ""), partsOf(line)]
    const isApart = grouped && at > 0 && (last.file !== file || last.number + 1 !== number)
    return [...(isApart ? ["--"] : []), line.replace("\0", mark)]
  })

const list = ({ lines, more }: Found, what: string, shown = lines): string => {
  if (lines.length === 0) return `(no ${what})`
  const note = `[These are the first ${lines.length} ${what}. Narrow the pattern or the path to see others.]`
  return [...shown, ...(more ? [note] : [])].join("\n")
}
