import * as Effect from "effect/Effect"
import {
  type Agent,
  type AgentContext,
  extension,
  InvalidInput,
  type PortableExtension,
  tool,
  type WakelineError,
} from "wakeline/effect"
import { refuseUnknown } from "wakeline/port"
import { forTree } from "../agent-tree.ts"
import * as Argument from "../arguments.ts"
import { oncePerTurn } from "../context.ts"
import { redact } from "../secrets.ts"
import { headOf } from "../text.ts"
import { warnOnce } from "../warning.ts"
import { openWorkspace, type Workspace } from "../workspace.ts"
import { findSkill, readCatalog, skillBody, textOfSkill } from "./catalog.ts"
import { keepLoaded, showLoaded } from "./loaded.ts"

const MAX_DESCRIPTION_CHARS = 1024
const SHORTEST_DESCRIPTION = 80

/** What the descriptions share. Each gets less when there are many, and every skill is still named. */
const CATALOG_CHARS = 30_000

/** The extension that shows the names and descriptions of the skills, and offers `skill` for their bodies. */
export const skills =
  (workspace: Workspace, only?: ReadonlyArray<string>) =>
  (ctx: AgentContext): void => {
    ctx.tool(
      tool({
        name: "skill",
        description: "Load the instructions of one of the listed skills. Do so before a task that the skill covers.",
        input: Argument.all({ name: Argument.text("The skill's name") }),
        concurrent: true,
        idempotent: true,
        writes: false,
        run: ({ name }, { agent }) =>
          Effect.gen(function* () {
            const { skills } = yield* readCatalog(workspace, only)
            const skill = yield* findSkill(
              skills.filter(({ forModel }) => forModel),
              name,
            )
            const text = textOfSkill(skill)
            yield* keepLoaded(agent, skill.name, redact(workspace.secrets, text))
            return text
          }),
      }),
    )
    forTree(ctx, ({ agent, context }) => {
      context({ name: "skills", render: oncePerTurn(agent, renderCatalog(workspace, agent, only)) })
    })
    forTree(ctx, showLoaded)
  }

/** Which skills `skillTool` offers. */
export interface SkillToolOptions {
  /** The directory that has `.agents/skills`. The process's own by default. */
  readonly cwd?: string | undefined
  /** The names of the skills to offer. All by default. */
  readonly only?: ReadonlyArray<string> | undefined
}

/** An extension that offers skills without the rest of `codingTools`. A name in `only` that is no skill fails the open. */
export const skillTool = (options: SkillToolOptions = {}): PortableExtension => {
  refuseUnknown(options, "cwd only", "skillTool")
  const { cwd, only } = options
  if (!Array.isArray(only ?? []))
    throw new InvalidInput({ message: '"only" of skillTool must be a list. Put it in [ ].' })

  return extension(
    Effect.fnUntraced(function* (ctx) {
      const workspace = yield* openWorkspace({ cwd, protect: ctx.storeFiles })
      for (const name of only ?? []) yield* skillBody(workspace, name)
      skills(workspace, only)(ctx)
    }),
  )
}

const renderCatalog = Effect.fnUntraced(function* (
  workspace: Workspace,
  agent: Agent,
  only: ReadonlyArray<string> | undefined,
): Effect.fn.Return<string | undefined, WakelineError> {
  const { skills: all, problems } = yield* readCatalog(workspace, only)
  const skills = all.filter(({ forModel }) => forModel)
  for (const { message } of problems) yield* warnOnce(agent, `${message} The skill is left out.`)
  if (skills.length === 0) return undefined

  const share = Math.floor(CATALOG_CHARS / skills.length)
  const chars = Math.min(MAX_DESCRIPTION_CHARS, Math.max(SHORTEST_DESCRIPTION, share))
  const lines = skills.map(
    ({ name, description }) => `- ${name}: ${headOf(description, chars)}${description.length > chars ? "…" : ""}`,
  )
  return ["When a task fits one of these skills, load it with the skill tool first.", ...lines].join("\n")
})
