import * as Path from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { DocumentError, findDocument } from "../documents/document.ts"
import { documentsIn, foldersOf } from "../documents/folders.ts"
import { guardsCalls, readFrontMatter, Switch } from "../documents/front-matter.ts"
import { ToolError } from "../tool-error.ts"
import type { Workspace } from "../workspace.ts"

/** Instructions for one kind of task. `path` is that of its SKILL.md. */
export interface Skill {
  readonly name: string
  readonly description: string
  readonly body: string
  readonly path: string
  /** Whether the model may choose it. */
  readonly forModel: boolean
  /** Whether a person may run it as a command. */
  readonly forUser: boolean
}

/** The skills that can be used, and what is wrong with the others. */
export interface Catalog {
  readonly skills: ReadonlyArray<Skill>
  readonly problems: ReadonlyArray<DocumentError>
}

const Fields = Schema.Struct({
  name: Schema.optional(Schema.String.pipe(Schema.maxLength(128))),
  description: Schema.String,
  disablemodelinvocation: Schema.optional(Switch),
  userinvocable: Schema.optional(Switch),
  disallowedtools: Schema.optional(Schema.Unknown),
  hooks: Schema.optional(Schema.Unknown),
})

/**
 * Reads the user's skills, and those from the repository's root down to the workspace: all, or `only` those named.
 * Of two with one name, the nearer counts.
 */
export const readCatalog = Effect.fnUntraced(function* (
  workspace: Workspace,
  only?: ReadonlyArray<string>,
): Effect.fn.Return<Catalog> {
  const byName = new Map<string, Skill>()
  const problems: Array<DocumentError> = []

  for (const folder of foldersOf(workspace, "skills")) {
    const paths = yield* documentsIn(workspace, folder, (entry) => findDocument(workspace, entry, ["SKILL.md"]))
    const [unusable, skills] = yield* Effect.partition(paths, (path) => readSkill(workspace, path), { concurrency: 8 })
    problems.push(...unusable)

    for (const skill of skills) {
      const twin = byName.get(keyOf(skill.name))?.path
      if (!twin?.startsWith(folder)) byName.set(keyOf(skill.name), skill)
      else problems.push(new DocumentError(skill.path, 1, `${twin} is named "${skill.name}" too. Rename one.`))
    }
  }
  const isWanted = ({ name }: Skill): boolean => only?.map(keyOf).includes(keyOf(name)) ?? true
  return { skills: [...byName.values()].filter(isWanted), problems }
})

/** The skill with this name, in any letter case. Fails with the names that there are. */
export const findSkill = (skills: ReadonlyArray<Skill>, name: string): Effect.Effect<Skill, ToolError> => {
  const skill = skills.find((other) => keyOf(other.name) === keyOf(name))
  if (skill) return Effect.succeed(skill)

  const names = skills.map((other) => other.name).join(", ")
  const remedy = names === "" ? ".agents/skills has none that can be used." : `Use one of: ${names}.`
  return Effect.fail(new ToolError(`There is no skill named "${name}". ${remedy}`))
}

/** What a model is given of a skill: its body, and where the files that it mentions are. */
export const textOfSkill = ({ body, path }: Skill): string => {
  const directory = Path.dirname(path)
  const reach = Path.isAbsolute(path) ? ", which only bash can read" : ""
  const text = body.replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => directory)
  return `${text}\n\n(This skill's own files are in ${directory}${reach}.)`
}

/** The text of the skill with this name, for a person who asks for it: also of one that the model may not choose. */
export const skillBody = (
  workspace: Workspace,
  name: string,
  only?: ReadonlyArray<string>,
): Effect.Effect<string, ToolError> =>
  Effect.flatMap(readCatalog(workspace, only), ({ skills }) => Effect.map(findSkill(skills, name), textOfSkill))

const readSkill = Effect.fnUntraced(function* (
  workspace: Workspace,
  path: string,
): Effect.fn.Return<Skill, DocumentError> {
  const { fields, body, fault } = yield* readFrontMatter(workspace, path, Fields)
  const restriction = fields.disallowedtools ? "disallowedtools" : guardsCalls(fields.hooks) && "hooks"
  if (restriction)
    return yield* fault(restriction, "is a restriction that a skill cannot enforce. Give it to an agent.")

  return {
    name: oneLine(fields.name ?? "") || Path.basename(Path.dirname(path)),
    description: oneLine(fields.description),
    body,
    path,
    forModel: !fields.disablemodelinvocation,
    forUser: fields.userinvocable ?? true,
  }
})

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim()

const keyOf = (name: string): string => oneLine(name).normalize().toLowerCase()
