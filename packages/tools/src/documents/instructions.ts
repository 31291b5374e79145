import * as Path from "node:path"
import * as Effect from "effect/Effect"
import type { Agent, AgentContext } from "wakeline/effect"
import { seenBy } from "../files/seen.ts"
import { forTree, headOf, oncePerTurn, roomIn } from "../projection.ts"
import { enclosingDirectories, lineageOf } from "../repository.ts"
import { warnOnce } from "../warning.ts"
import type { Workspace } from "../workspace.ts"
import { findDocument, readDocument } from "./document.ts"

const NAMES = ["AGENTS.md", "CLAUDE.md"]

/** No compaction can reclaim instructions, as they are projected again. */
const MAX_CHARS = 40_000

/** The extension that shows the AGENTS.md files above the workspace, and those above each file that an agent sees. */
export const instructions =
  (workspace: Workspace) =>
  (ctx: AgentContext): void =>
    forTree(ctx, ({ agent, context, hook }) => {
      const enclosing = oncePerTurn(agent, enclosingDirectories(workspace))
      const projected = new Set<string>()

      // A projection for each directory, so that reaching a new one does not repeat the others.
      const project = (directory: string): void => {
        if (projected.has(directory)) return
        projected.add(directory)
        context({ name: `instructions:${directory}`, render: oncePerTurn(agent, render(workspace, agent, directory)) })
      }
      hook({ beforeStep: () => Effect.map(enclosing(), (above) => [...above, ...touchedBy(agent)].forEach(project)) })
    })

/** The directories above the files that an agent has seen, outermost first. A dependency gives no instructions. */
const touchedBy = (agent: Agent): ReadonlyArray<string> =>
  seenBy(agent)
    .entries()
    .flatMap(([path]) => lineageOf(Path.dirname(path)).toReversed())
    .filter((directory) => !directory.split(Path.sep).includes("node_modules"))

const render = (workspace: Workspace, agent: Agent, directory: string): Effect.Effect<string | undefined, unknown> =>
  Effect.gen(function* () {
    const path = yield* findDocument(workspace, directory, NAMES)
    const text = path && (yield* readDocument(workspace, path)).text.trim()
    if (!text) return undefined

    const heading = `Instructions from ${path}, for its directory and all below. Those in a deeper directory prevail.`
    const chars = yield* roomIn(agent, MAX_CHARS)
    if (text.length <= chars) return `${heading}\n\n${text}`

    const shown = headOf(text, chars)
    const line = shown.split("\n").length
    yield* warnOnce(agent, `${path}:${line}: The instructions are cut here, at ${chars} characters. Shorten them.`)
    return `${heading}\n\n${shown}\n[Cut at ${chars} characters. The rest of ${path} begins in line ${line}.]`
  }).pipe(
    Effect.catchTag("DocumentError", ({ message }) =>
      Effect.as(warnOnce(agent, `${message} Its instructions are left out.`), undefined),
    ),
  )
