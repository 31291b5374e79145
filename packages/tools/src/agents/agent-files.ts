// Named agents that a repository or the user defines, one in each file under `.agents/agents` or `.claude/agents`.
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { NamedAgent } from "wakeline/effect"
import type { AcpProgram } from "../acp/acp-agent.ts"
import type { DocumentError } from "../documents/document.ts"
import { documentsIn, foldersOf } from "../documents/folders.ts"
import { readFrontMatter, Switch } from "../documents/front-matter.ts"
import { headOf } from "../text.ts"
import type { Workspace } from "../workspace.ts"
import { RestrictionFields, type Restrictions, restrictionsOf } from "./restrictions.ts"

/** A named agent that may also begin with some of the workspace's skills loaded, or be another program. */
export interface CodingAgent extends NamedAgent, Partial<AcpProgram> {
  readonly skills?: ReadonlyArray<string> | undefined
}

/** An agent as a file defines it. */
export interface AgentFile extends Pick<Restrictions, "wanted" | "unwanted" | "notes"> {
  readonly name: string
  readonly path: string
  readonly agent: CodingAgent
}

const MAX_DESCRIPTION_CHARS = 1024

const AGENT_FILE = /^(?!readme\.md$).+\.md$/i

const Names = Schema.Union(Schema.String, Schema.Array(Schema.String)).annotations({
  message: () => ({ message: "Write names with commas between them, or as a list.", override: true }),
})

const Command = Schema.Union(Schema.String, Schema.NonEmptyArray(Schema.String)).annotations({
  message: () => ({ message: "Write a command line, or a list of a program and its arguments.", override: true }),
})

const Fields = Schema.Struct({
  name: Schema.optional(Schema.Unknown),
  description: Schema.String,
  skills: Schema.optional(Names),
  model: Schema.optional(Schema.Union(Schema.String, Schema.Array(Schema.String))),
  command: Schema.optional(Command),
  disable: Schema.optional(Switch),
  disabled: Schema.optional(Switch),
  enabled: Schema.optional(Switch),
  disablemodelinvocation: Schema.optional(Switch),
  ...RestrictionFields.fields,
})

/** The agent files, each prevailing over those before it, and what is wrong with the unusable ones. */
export const readAgentFiles = Effect.fnUntraced(function* (
  workspace: Workspace,
): Effect.fn.Return<[problems: ReadonlyArray<DocumentError>, files: ReadonlyArray<AgentFile>]> {
  const paths = yield* Effect.forEach(foldersOf(workspace, "agents"), (folder) =>
    documentsIn(workspace, folder, (entry) =>
      Effect.succeed(AGENT_FILE.test(Path.basename(entry)) ? entry : undefined),
    ),
  )
  const read = (path: string) => Effect.map(Effect.either(readAgentFile(workspace, path)), (file) => ({ path, file }))

  const problems: Array<DocumentError> = []
  let files: Array<AgentFile> = []
  for (const { path, file } of yield* Effect.forEach(paths.flat(), read, { concurrency: 8 })) {
    if (Either.isLeft(file)) problems.push(file.left)
    const usable = Either.getOrUndefined(file)
    if (usable) files.push(usable)
    // Or else a farther agent of the same name would do the work, without this one's restrictions.
    else files = files.filter((other) => ![other.name, stemOf(other.path)].includes(stemOf(path)))
  }
  return [problems, files]
})

const stemOf = (path: string): string => Path.parse(path).name.normalize()

/** Nothing for an agent that is switched off. */
const readAgentFile = Effect.fnUntraced(function* (
  workspace: Workspace,
  path: string,
): Effect.fn.Return<AgentFile | undefined, DocumentError> {
  const file = yield* readFrontMatter(workspace, path, Fields)
  const { name, description, skills, model, command, ...fields } = file.fields
  if (fields.disable || fields.disabled || fields.enabled === false || fields.disablemodelinvocation) return undefined

  const { wanted, unwanted, notes, ...restrictions } = yield* restrictionsOf(file)
  if (
    command !== undefined &&
    (restrictions.inherit || restrictions.limits || restrictions.permissions === "read-only")
  ) {
    return yield* file.fault(
      "command",
      "starts a program that this file's restrictions cannot bind. Remove it or them.",
    )
  }

  // Claude Code names an agent by its `name` field, and so do instructions that were written for it.
  const isNamed = typeof name === "string" && path.includes(Path.join(".claude", "agents"))
  return {
    name: isNamed ? name.normalize() : stemOf(path),
    path,
    wanted,
    unwanted,
    notes,
    agent: {
      description: headOf(description, MAX_DESCRIPTION_CHARS),
      system: file.body,
      skills: skills === undefined ? undefined : split(skills),
      model: [model].flat()[0],
      command,
      ...restrictions,
    },
  }
})

const split = (names: typeof Names.Type): ReadonlyArray<string> =>
  (typeof names === "string" ? names.split(",") : names).map((name) => name.trim()).filter((name) => name !== "")
