// Named agents that a repository defines, one in each `.agents/agents/NAME.md`.
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { NamedAgent } from "wakeline/effect"
import type { AcpProgram } from "../acp/acp-agent.ts"
import { type DocumentError, namesIn } from "../documents/document.ts"
import { readFrontMatter } from "../documents/front-matter.ts"
import { headOf } from "../projection.ts"
import { enclosingDirectories } from "../repository.ts"
import type { Workspace } from "../workspace.ts"

/** A named agent that may also begin with some of the workspace's skills loaded, or be another program. */
export interface CodingAgent extends NamedAgent, Partial<AcpProgram> {
  readonly skills?: ReadonlyArray<string> | undefined
}

/** An agent as a file defines it. */
export interface AgentFile {
  readonly name: string
  readonly path: string
  readonly agent: CodingAgent
}

const FOLDER = ".agents/agents"
const MAX_DESCRIPTION_CHARS = 1024

// Hidden files are editors' locks and the resource forks of macOS.
const AGENT_FILE = /^(?!\.|readme\.md$).+\.md$/i

const Names = Schema.Union(Schema.String, Schema.Array(Schema.String)).annotations({
  message: () => ({ message: "Write names with commas between them, or as a list.", override: true }),
})

const Command = Schema.Union(Schema.String, Schema.NonEmptyArray(Schema.String)).annotations({
  message: () => ({ message: "Write a command line, or a list of a program and its arguments.", override: true }),
})

const Fields = Schema.Struct({
  description: Schema.String,
  tools: Schema.optional(Names),
  skills: Schema.optional(Names),
  model: Schema.optional(Schema.String),
  command: Schema.optional(Command),
})

/** The agent files from the repository's root down to the workspace, and what is wrong with the unusable ones. */
export const readAgentFiles = Effect.fnUntraced(function* (
  workspace: Workspace,
): Effect.fn.Return<[problems: ReadonlyArray<DocumentError>, files: ReadonlyArray<AgentFile>]> {
  const paths: Array<string> = []
  for (const directory of yield* enclosingDirectories(workspace)) {
    const folder = Path.join(directory, FOLDER)
    const names = yield* namesIn(workspace, folder)
    paths.push(...names.filter((name) => AGENT_FILE.test(name)).map((name) => Path.join(folder, name)))
  }
  return yield* Effect.partition(paths, (path) => readAgentFile(workspace, path), { concurrency: 8 })
})

const readAgentFile = (workspace: Workspace, path: string): Effect.Effect<AgentFile, DocumentError> =>
  Effect.map(
    readFrontMatter(workspace, path, Fields),
    ({ fields: { description, tools, skills, model, command }, body }) => ({
      name: Path.parse(path).name.normalize(),
      path,
      agent: {
        description: headOf(description, MAX_DESCRIPTION_CHARS),
        system: body,
        inherit: tools === undefined ? undefined : split(tools, /[\s,]+/),
        skills: skills === undefined ? undefined : split(skills, /,/),
        model: model?.toLowerCase() === "inherit" ? undefined : model,
        command,
      },
    }),
  )

const split = (names: typeof Names.Type, separator: RegExp): ReadonlyArray<string> =>
  (typeof names === "string" ? names.split(separator) : names).map((name) => name.trim()).filter((name) => name !== "")
