import * as Path from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { DocumentError, findDocument, namesIn } from "../documents/document.ts"
import { readFrontMatter } from "../documents/front-matter.ts"
import { enclosingDirectories } from "../repository.ts"
import { ToolError } from "../tool-error.ts"
import type { Workspace } from "../workspace.ts"

/** Instructions for one kind of task. `path` is that of its SKILL.md. */
export interface Skill {
  readonly name: string
  readonly description: string
  readonly body: string
  readonly path: string
}

/** The skills that can be used, and what is wrong with the others. */
export interface Catalog {
  readonly skills: ReadonlyArray<Skill>
  readonly problems: ReadonlyArray<DocumentError>
}

const FOLDER = ".agents/skills"

const Fields = Schema.Struct({
  name: Schema.optional(Schema.String.pipe(Schema.maxLength(128))),
  description: Schema.String,
})

/**
 * Reads the skills from the repository's root down to the workspace: all, or `only` those named. Of two with one name,
 * the nearer counts.
 */
export const readCatalog = Effect.fnUntraced(function* (
  workspace: Workspace,
  only?: ReadonlyArray<string>,
): Effect.fn.Return<Catalog> {
  const byName = new Map<string, Skill>()
  const problems: Array<DocumentError> = []

  for (const directory of yield* enclosingDirectories(workspace)) {
    const folder = Path.join(directory, FOLDER)
    const [unusable, skills] = yield* Effect.partition(
      yield* namesIn(workspace, folder),
      (name) => readSkill(workspace, Path.join(folder, name)),
      { concurrency: 8 },
    )
    problems.push(...unusable)

    for (const skill of skills.filter((found) => found !== undefined)) {
      const twin = byName.get(keyOf(skill.name))?.path
      if (!twin?.startsWith(folder)) byName.set(keyOf(skill.name), skill)
      else problems.push(new DocumentError(skill.path, 1, `${twin} is named "${skill.name}" too. Rename one.`))
    }
  }
  const isWanted = ({ name }: Skill): boolean => only?.map(keyOf).includes(keyOf(name)) ?? true
  return { skills: [...byName.values()].filter(isWanted), problems }
})

/** What a model is given of the skill with this name: its body, and where the files that it mentions are. */
export const skillBody = (
  workspace: Workspace,
  name: string,
  only?: ReadonlyArray<string>,
): Effect.Effect<string, ToolError> =>
  Effect.flatMap(readCatalog(workspace, only), ({ skills }) => {
    const skill = skills.find((other) => keyOf(other.name) === keyOf(name))
    if (skill) return Effect.succeed(`${skill.body}\n\n(This skill's own files are in ${Path.dirname(skill.path)}.)`)

    const names = skills.map((other) => other.name).join(", ")
    const remedy = names === "" ? `${FOLDER} has none that can be used.` : `Use one of: ${names}.`
    return Effect.fail(new ToolError(`There is no skill named "${name}". ${remedy}`))
  })

const readSkill = Effect.fnUntraced(function* (
  workspace: Workspace,
  directory: string,
): Effect.fn.Return<Skill | undefined, DocumentError> {
  const path = yield* findDocument(workspace, directory, ["SKILL.md"])
  if (path === undefined) return undefined

  const { fields, body } = yield* readFrontMatter(workspace, path, Fields)
  const name = oneLine(fields.name ?? "") || Path.basename(directory)
  return { name, description: oneLine(fields.description), body, path }
})

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim()

const keyOf = (name: string): string => oneLine(name).normalize().toLowerCase()
