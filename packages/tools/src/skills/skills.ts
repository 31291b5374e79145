import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Agent, type AgentContext, tool, type WakelineError } from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { forTree, headOf, oncePerTurn } from "../projection.ts"
import { warnOnce } from "../warning.ts"
import type { Workspace } from "../workspace.ts"
import { readCatalog, skillBody } from "./catalog.ts"

const MAX_DESCRIPTION_CHARS = 1024
const SHORTEST_DESCRIPTION = 80

/** What the descriptions share. Each gets less when there are many, and every skill is still named. */
const CATALOG_CHARS = 30_000

/** The extension that shows the names and descriptions of the skills, and offers `skill` for their bodies. */
export const skills =
  (workspace: Workspace) =>
  (ctx: AgentContext): void => {
    ctx.tool(
      tool({
        name: "skill",
        description: "Load the instructions of one of the listed skills. Do so before a task that the skill covers.",
        input: Schema.Struct({ name: Argument.text("The skill's name") }),
        concurrent: true,
        idempotent: true,
        run: ({ name }) => skillBody(workspace, name),
      }),
    )
    forTree(ctx, ({ agent, context }) => {
      context({ name: "skills", render: oncePerTurn(agent, renderCatalog(workspace, agent)) })
    })
  }

const renderCatalog = Effect.fnUntraced(function* (
  workspace: Workspace,
  agent: Agent,
): Effect.fn.Return<string | undefined, WakelineError> {
  const { skills, problems } = yield* readCatalog(workspace)
  for (const { message } of problems) yield* warnOnce(agent, `${message} The skill is left out.`)
  if (skills.length === 0) return undefined

  const share = Math.floor(CATALOG_CHARS / skills.length)
  const chars = Math.min(MAX_DESCRIPTION_CHARS, Math.max(SHORTEST_DESCRIPTION, share))
  const lines = skills.map(
    ({ name, description }) => `- ${name}: ${headOf(description, chars)}${description.length > chars ? "…" : ""}`,
  )
  return ["When a task fits one of these skills, load it with the skill tool first.", ...lines].join("\n")
})
