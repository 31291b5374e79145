import * as Effect from "effect/Effect"
import { extension, type PortableExtension } from "wakeline/effect"
import { type DelegationOptions, delegation } from "./agents/delegation.ts"
import { fileTools } from "./files/file-tools.ts"
import { forTree } from "./projection.ts"
import { searchTools } from "./search/search-tools.ts"
import { shellTools } from "./shell/bash.ts"
import { skills } from "./skills/skills.ts"
import { openWorkspace, type WorkspaceOptions } from "./workspace.ts"

/** Where `codingTools` works. */
export interface CodingToolsOptions extends WorkspaceOptions, DelegationOptions {}

// It names no path or date, so that a session keeps its cached prefix wherever and whenever it is reopened.
const GUIDANCE = `You work in one directory, the workspace. Paths are relative to it, and commands start there.
- Find things with grep and glob and read them with read_file, not through bash. Reads and searches in one reply run \
in parallel.
- Read a file before you change it. Use edit_file for a part of a file, and write_file for a new file or a rewrite.
- Follow the conventions of the code around you, and check your work by running the project's tests or build.
- An error says what to do next. When a call is refused, do not look for a way around the refusal: say what you need.`

/** An extension that lets an agent, and its children, read, search, change and run the code in one directory. */
export const codingTools = (options: CodingToolsOptions = {}): PortableExtension =>
  extension((ctx) =>
    Effect.flatMap(openWorkspace(options), (workspace) => {
      forTree(ctx, ({ section }) => section({ name: "coding-tools", text: GUIDANCE }))
      for (const capability of [shellTools, fileTools, searchTools, skills]) capability(workspace)(ctx)
      return delegation(workspace, ctx, options)
    }),
  )
