import type { AgentContext } from "wakeline/effect"
import type { Workspace } from "../workspace.ts"
import { editFile } from "./edit-file.ts"
import { readFile } from "./read-file.ts"
import { inheritSeen } from "./seen.ts"
import { writeFile } from "./write-file.ts"

/** The extension that offers `read_file`, `write_file` and `edit_file`. */
export const fileTools =
  (workspace: Workspace) =>
  (ctx: AgentContext): void => {
    for (const define of [readFile, writeFile, editFile]) ctx.tool(define(workspace))
    ctx.descendants(inheritSeen)
  }
