import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import type * as Scope from "effect/Scope"
import { type Agent, type AgentContext, type Extension, extension, type NamedAgent, subagents } from "wakeline/effect"
import { acpAgent, type Origin } from "../acp/acp-agent.ts"
import { MCP_CALL } from "../mcp/names.ts"
import { skillBody } from "../skills/catalog.ts"
import { warnOnce } from "../warning.ts"
import type { Workspace } from "../workspace.ts"
import { type AgentFile, type CodingAgent, readAgentFiles } from "./agent-files.ts"
import { modelFor } from "./model-names.ts"
import { isAbsent, isBuiltIn, mayBeMcp, means } from "./tool-names.ts"

/** Whom a coding agent may delegate to, and how far. */
export interface DelegationOptions {
  /** Named agents beside those in files. Of two with one name, this one counts. */
  readonly agents?: Readonly<Record<string, CodingAgent>> | undefined
  /** How many levels of children there may be. 1 by default, and 0 turns delegation off. */
  readonly maxDepth?: number | undefined
  /** How many children may run at once on each level. 10 by default. */
  readonly maxRunning?: number | undefined
}

const RESEARCH_TOOLS = ["read_file", "grep", "glob", "read_output", "skill"]

/** Offers `task` and `research`, with the workspace's agent files as named agents. */
export const delegation = (
  workspace: Workspace,
  ctx: AgentContext,
  { agents = {}, maxDepth, maxRunning }: DelegationOptions,
): Effect.Effect<unknown, unknown, Scope.Scope> => {
  const inCode = Record.map(agents, (agent, name) => toNamedAgent(workspace, name, agent, "code"))
  // For its check of their options, so that a mistake in code fails the open and not some later call.
  subagents({ agents: inCode })
  const catalog = Effect.map(inFiles(workspace, ctx.agent), (found) => ({ ...found, ...inCode }))
  return subagents({ agents: catalog, maxDepth, maxRunning, researchTools: RESEARCH_TOOLS })(ctx)
}

const inFiles = Effect.fnUntraced(function* (
  workspace: Workspace,
  root: Agent,
): Effect.fn.Return<Record<string, NamedAgent>> {
  const [problems, files] = yield* readAgentFiles(workspace)
  for (const { message } of problems) yield* Effect.ignore(warnOnce(root, `${message} The agent is left out.`))

  const { model: running } = yield* root.status()
  return Object.fromEntries(
    files.map(({ name, path, agent, ...file }) => {
      const model = typeof agent.model === "string" ? modelFor(agent.model, running) : undefined
      const { inherit, check } = watchDenials(agent.inherit, file.unwanted, path)
      const use =
        agent.command === undefined ? [extension(warnOfNotes(file.notes), checkTools(file.wanted, path), check)] : []
      return [name, toNamedAgent(workspace, name, { ...agent, model, inherit, use }, { file: path })]
    }),
  )
})

const toNamedAgent = (
  workspace: Workspace,
  name: string,
  { command, ...agent }: CodingAgent,
  origin: Origin,
): NamedAgent =>
  command === undefined
    ? withSkills(workspace, agent, origin === "code" ? `The agent "${name}"` : origin.file)
    : acpAgent(workspace, { ...agent, command }, origin)

/** Loads the agent's skills. A skill or a tool that is not there is left out, with a warning about `source`. */
const withSkills = (workspace: Workspace, { skills = [], ...agent }: CodingAgent, source: string): NamedAgent => ({
  ...agent,
  use: [
    extension(
      ...skills.map((name) => loadSkill(workspace, name, source)),
      checkTools(Array.isArray(agent.inherit) ? agent.inherit : [], source),
    ),
    ...(agent.use ?? []),
  ],
})

const loadSkill =
  (workspace: Workspace, name: string, source: string): Extension =>
  ({ agent, section }) =>
    Effect.matchEffect(skillBody(workspace, name), {
      onSuccess: (body) => Effect.sync(() => section({ name: `skill:${name}`, text: `Skill "${name}":\n${body}` })),
      onFailure: ({ message }) => warnOnce(agent, `${source} lists a skill that it cannot have. ${message}`),
    })

const warnOfNotes =
  (notes: AgentFile["notes"]): Extension =>
  ({ agent }) =>
    Effect.forEach(notes, ({ message }) => warnOnce(agent, message))

const SPELLING = "Spell each as the model sees it, such as read_file, grep or bash."

/** The names that mean none of these tools. Behind `mcp__call` there may be any MCP tool. */
const unmatched = (names: ReadonlyArray<string>, tools: ReadonlyArray<string>): ReadonlyArray<string> =>
  names.filter(
    (name) =>
      !isAbsent(name) && !(tools.includes(MCP_CALL) && mayBeMcp(name)) && !tools.some((tool) => means(name, tool)),
  )

// Only the child's header tells which tools it has, as any extension may add some.
const checkTools =
  (wanted: ReadonlyArray<string>, source: string): Extension =>
  ({ agent, on }) =>
    on((event) => {
      if (event.type !== "header.set") return
      const missing = unmatched(
        wanted,
        event.tools.map(({ name }) => name),
      )
      if (missing.length === 0) return

      const text = `${source} lists tools that it cannot have: ${missing.join(", ")}. ${SPELLING}`
      Effect.runFork(Effect.ignore(warnOnce(agent, text)))
    })

/** Reports a denial that withholds nothing. No header shows a withheld tool, but `inherit` is asked about each. */
const watchDenials = (
  inherit: NamedAgent["inherit"],
  unwanted: ReadonlyArray<string>,
  source: string,
): { readonly inherit: NamedAgent["inherit"]; readonly check: Extension } => {
  if (typeof inherit !== "function") return { inherit, check: extension() }

  const asked = new Set<string>()
  return {
    inherit: (tool) => {
      asked.add(tool)
      return inherit(tool)
    },
    check: ({ agent, on }) =>
      on((event) => {
        if (event.type !== "header.set") return
        const idle = unmatched(unwanted, [...asked]).filter((name) => !isBuiltIn(name))
        if (idle.length === 0) return

        const text = `${source} denies tools that do not exist here, which withholds nothing: ${idle.join(", ")}.`
        Effect.runFork(Effect.ignore(warnOnce(agent, `${text} ${SPELLING}`)))
      }),
  }
}
