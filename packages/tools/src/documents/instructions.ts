import * as Path from "node:path"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Agent, AgentContext, WakelineError } from "wakeline/effect"
import { forTree } from "../agent-tree.ts"
import { oncePerTurn, roomIn } from "../context.ts"
import { seenBy } from "../files/seen.ts"
import { lineageOf } from "../repository.ts"
import { redact } from "../secrets.ts"
import { headOf } from "../text.ts"
import { warnOnce } from "../warning.ts"
import type { Workspace } from "../workspace.ts"
import { findDocument } from "./document.ts"
import { documentRoots } from "./folders.ts"
import { type Part, readWithImports } from "./imports.ts"

/** Each is a folder and some names, of which the first that it has counts. */
type Places = ReadonlyArray<readonly [folder: string, ...names: Array<string>]>

const OF_REPOSITORY: Places = [
  [".", "AGENTS.md", "CLAUDE.md"],
  [".claude", "CLAUDE.md"],
  [".", "CLAUDE.local.md"],
]
const OF_USER: Places = [
  [".agents", "AGENTS.md"],
  [".claude", "CLAUDE.md"],
]

/** No compaction can reclaim instructions, as they are projected again. */
const MAX_CHARS = 40_000

/** The extension that shows the user's instructions, those above the workspace, and those above each file seen. */
export const instructions =
  (workspace: Workspace) =>
  (ctx: AgentContext): void =>
    forTree(ctx, ({ agent, context, hook }) => {
      const enclosing = oncePerTurn(
        agent,
        Effect.sync(() => documentRoots(workspace)),
      )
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
  [
    ...new Set(
      seenBy(agent)
        .entries()
        .map(([path]) => Path.dirname(path)),
    ),
  ]
    .flatMap((directory) => lineageOf(directory).toReversed())
    .filter(
      (directory) => !directory.split(Path.sep).includes("node_modules") && Path.basename(directory) !== ".claude",
    )

const render = Effect.fnUntraced(function* (
  workspace: Workspace,
  agent: Agent,
  directory: string,
): Effect.fn.Return<string | undefined, WakelineError> {
  const paths = yield* Effect.forEach(Path.isAbsolute(directory) ? OF_USER : OF_REPOSITORY, ([folder, ...names]) =>
    findDocument(workspace, Path.join(directory, folder), names),
  )
  const [problems, parts] = yield* readWithImports(workspace, paths.filter(Predicate.isString))
  for (const { message } of problems) yield* warnOnce(agent, `${message} Its instructions are left out.`)

  const shown: Array<string> = []
  let room = yield* roomIn(agent, MAX_CHARS)
  for (const part of parts) {
    const text = redact(workspace.secrets, part.text)
    shown.push(`${headingOf(part, directory)}\n\n${yield* fit(agent, part.path, text, room)}`)
    room = Math.max(0, room - text.length)
  }
  return shown.join("\n\n") || undefined
})

const headingOf = ({ path, importer }: Part, directory: string): string => {
  if (importer !== undefined) return `${path}, which ${importer} imports:`
  if (Path.isAbsolute(directory)) return `The user's instructions from ${path}. Those of the repository prevail.`

  const reach = Path.dirname(path) === directory ? "its directory" : `the directory ${directory}`
  return `Instructions from ${path}, for ${reach} and all below. Those in a deeper directory prevail.`
}

const fit = (agent: Agent, path: string, text: string, chars: number): Effect.Effect<string, WakelineError> => {
  if (text.length <= chars) return Effect.succeed(text)

  const shown = headOf(text, chars)
  const line = shown.split("\n").length
  return Effect.as(
    warnOnce(agent, `${path}:${line}: The instructions are cut here, at ${chars} characters. Shorten them.`),
    `${shown}\n[Cut at ${chars} characters. The rest of ${path} begins in line ${line}.]`,
  )
}
