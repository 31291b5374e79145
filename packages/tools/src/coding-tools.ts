import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { extension, InvalidInput, type PortableExtension } from "wakeline/effect"
import { forTree } from "./agent-tree.ts"
import { type DelegationOptions, delegation } from "./agents/delegation.ts"
import { checkpoints } from "./checkpoints/record.ts"
import { storesDirectory } from "./checkpoints/store.ts"
import { instructions } from "./documents/instructions.ts"
import { environmentContext } from "./environment-context.ts"
import { fileTools } from "./files/file-tools.ts"
import { registerWorkspace } from "./host/workspace-of.ts"
import { fileNotices } from "./notices/file-notices.ts"
import type { FileWatcher } from "./notices/reported.ts"
import { askUserTool } from "./planning/ask-user.ts"
import { notesTool } from "./planning/notes.ts"
import { todoTool } from "./planning/todos.ts"
import { readOutputTool } from "./read-output.ts"
import { searchTools } from "./search/search-tools.ts"
import { redaction } from "./secrets.ts"
import { shellTools } from "./shell/bash.ts"
import { type HostRule, parseHost } from "./shell/network/hosts.ts"
import { skills } from "./skills/skills.ts"
import { openWorkspace, type WorkspaceOptions } from "./workspace.ts"

/** Where `codingTools` works. */
export interface CodingToolsOptions extends WorkspaceOptions, DelegationOptions {
  /** Record the workspace around each call that can write, so that an undo also takes back what commands did. */
  readonly checkpoints?: boolean | undefined
  /** Globs in the workspace. The agent is told of changes to these files too, not only to those that it has seen. */
  readonly watch?: ReadonlyArray<string> | undefined
  /** Hosts that sandboxed commands may reach, each as `host`, `host:port` or `*.domain`. None by default. */
  readonly allowHosts?: ReadonlyArray<string> | undefined
  /** The host's own file watcher, which runs while the agent is open. The agent is told of the files that it reports. */
  readonly watcher?: FileWatcher | undefined
}

// It names no path or date, so that a session keeps its cached prefix wherever and whenever it is reopened.
const GUIDANCE = `You work in one directory, the workspace. Paths are relative to it, and commands start there.
- Find things with grep and glob and read them with read_file, not through bash. Reads and searches in one reply run \
in parallel.
- Read a file before you change it. Use edit_file for a part of a file, and write_file for a new file or a rewrite.
- Follow the conventions of the code around you, and check your work by running the project's tests or build.
- An error says what to do next. When a call is refused, do not look for a way around the refusal: say what you need.`

/** A string in a list's place would be taken letter by letter, and so protect nothing. */
const checkLists = (options: CodingToolsOptions): Effect.Effect<void, InvalidInput> => {
  const name = (["protect", "secrets", "watch", "allowHosts"] as const).find(
    (name) => !Array.isArray(options[name] ?? []),
  )
  return name ? new InvalidInput({ message: `"${name}" of codingTools must be a list. Put it in [ ].` }) : Effect.void
}

const hostRule = (entry: string): Effect.Effect<HostRule, InvalidInput> => {
  const rule = typeof entry === "string" && parseHost(entry)
  const message = `${JSON.stringify(entry)} is not a host to allow. Write it as host, host:port or *.domain.`
  return rule ? Effect.succeed(rule) : new InvalidInput({ message })
}

/** An extension that lets an agent, and its children, read, search, change and run the code in one directory. */
export const codingTools = (options: CodingToolsOptions = {}): PortableExtension =>
  extension(
    (ctx) =>
      Effect.gen(function* () {
        yield* checkLists(options)
        const stores = [storesDirectory()].filter((path) => options.checkpoints || existsSync(path))
        const protect = [...ctx.storeFiles, ...stores, ...(options.protect ?? [])]
        const workspace = yield* openWorkspace({ ...options, protect })
        if (options.checkpoints && !ctx.dryRun) checkpoints(workspace)(ctx)
        forTree(ctx, ({ section }) => section({ name: "coding-tools", text: GUIDANCE }))
        yield* shellTools(workspace, yield* Effect.forEach(options.allowHosts ?? [], hostRule))(ctx)
        for (const capability of [redaction, fileTools, searchTools, environmentContext, instructions, skills]) {
          capability(workspace)(ctx)
        }
        yield* fileNotices(workspace, options.watch ?? [], options.watcher)(ctx)
        registerWorkspace(ctx.agent, workspace)
        yield* delegation(workspace, ctx, options)
      }),
    todoTool(),
    notesTool(),
    readOutputTool(),
    askUserTool(),
  )
