// What other agents call our tools.
import picomatch from "picomatch"
import { isMarkedFor, toolName } from "../mcp/names.ts"

/** Their names, in lower case and without `_` or `-`: of Claude Code, OpenCode, Gemini CLI, Copilot and Cursor. */
const SYNONYMS: Readonly<Record<string, string>> = {
  read_file: "read readfile readmanyfiles notebookread view codebase",
  write_file: "write writefile createfile editfiles",
  edit_file: "edit editfile editfiles multiedit patch applypatch replace strreplace searchreplace",
  grep: "grep search grepsearch searchfilecontent textsearch codebase",
  glob: "glob ls list listdir listdirectory filesearch search codebase",
  bash: "bash shell execute terminal runcommands runinterminal runshellcommand runterminalcmd",
  jobs: "jobs bashoutput killbash killshell taskoutput taskstop",
  task: "task agent runsubagent",
  research: "research task agent runsubagent",
  subagents: "subagents task agent runsubagent",
  skill: "skill",
  todo_write: "todowrite todo todos writetodos",
  ask_user: "askuser askuserquestion question",
}

/** Copilot's groups, as in `search/codebase`. Any other prefix names a server. */
const TOOL_SET = /^(?:read|edit|search|execute|agent)\//

/** Tools that others have and we do not, so that a list which names one is no mistake. */
const ABSENT = /^(?:web_?fetch|web_?search|notebook_?edit|todo_?read|exitplanmode|slashcommand|lsp)$/i

/** Whether a name is known to be that of a tool that only other agents have. */
export const isAbsent = (name: string): boolean => ABSENT.test(name)

/** Whether a name is that of a built-in tool, here or in another agent. */
export const isBuiltIn = (name: string): boolean => Object.keys(SYNONYMS).some((tool) => means(name, tool))

/** Whether a name may be that of an MCP tool, as in `mcp__db__query`, `db/query` or `db_*`. */
export const mayBeMcp = (name: string): boolean => /^mcp__|[/_]/i.test(name) && !isBuiltIn(name) && !isAbsent(name)

/** Whether a name in an agent's file means this tool. It may have `*`, or be that of a whole MCP server. */
export const means = (name: string, tool: string): boolean => {
  const word = name.replace(TOOL_SET, "").replace(/[-_]/g, "").toLowerCase()
  if (Object.hasOwn(SYNONYMS, tool) && SYNONYMS[tool]?.split(" ").includes(word)) return true

  const [, server, own] = /^mcp__(.+?)__(.+)$/.exec(name) ?? /^([^/]+)\/(.+)$/.exec(name) ?? []
  if (server && own && tool === toolName(server, own)) return true
  if (isMarkedFor(name.replace(/^mcp__|(__|\/)\*$/g, ""), tool)) return true

  // MCP tools are also written as server/tool and as server_tool.
  const spellings = tool.startsWith("mcp__")
    ? [tool, ...["/", "_"].map((mark) => tool.slice("mcp__".length).replace("__", mark))]
    : [tool]
  const patterns = name.startsWith("mcp__") ? [name, `${name}__*`] : [name, `${name}/*`]
  return patterns.some((pattern) => spellings.some((spelling) => fits(pattern.toLowerCase(), spelling.toLowerCase())))
}

const fits = (pattern: string, text: string): boolean =>
  pattern.includes("*") ? picomatch.isMatch(text, pattern, { bash: true }) : pattern === text
