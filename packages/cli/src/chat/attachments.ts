// What a typed message brings along: the files that it names, and the skill that it begins with.
import * as Effect from "effect/Effect"
import { type Block, textOf, type WakelineError } from "wakeline/effect"
import type { AgentWorkspace } from "wakeline/tools"
import { type Failure, failed } from "../process/failure.ts"

const MAX_ATTACHMENTS = 20

/** A word, as terminals write the path of a file that is dropped on them: in quotes, or with backslashes. */
const WORD = /(?<=^|[\s(])(@?)(?:"([^"\n]+)"|'([^'\n]+)'|((?:\\.|[^ \t\n\\])+))/g
const IMAGE = /^(?!\w+:\/\/).+\.(png|jpe?g|gif|webp)$/i
const ATTACHED = /^<attached (file|skill)=(".*")>\n/

/** A path in a message. It is `marked` by an @, as all but an image's must be. */
export interface Mention {
  readonly path: string
  readonly marked: boolean
}

/** The paths that a text names, each once. */
export const mentionsIn = (text: string): ReadonlyArray<Mention> => {
  const words = [...text.matchAll(WORD)].map(([, mark, double, single, bare = ""]) => ({
    path: double ?? single ?? bare.replace(/(?<=[^./])[.,;:!?)]{1,4}$/, "").replace(/\\(.)/g, "$1"),
    marked: mark === "@",
  }))
  const mentions = words.filter(({ path, marked }) => marked || IMAGE.test(path))
  return [...new Map(mentions.map((mention) => [mention.path, mention])).values()]
}

/** The name of a skill as a command, which is one word. */
export const commandName = (skill: string): string => skill.toLowerCase().replace(/\s+/g, "-")

const attached = (kind: "file" | "skill", name: string, content: ReadonlyArray<Block>): ReadonlyArray<Block> => [
  { type: "text", text: `<attached ${kind}=${JSON.stringify(name)}>\n${textOf(content)}\n</attached>` },
  ...content.filter(({ type }) => type !== "text"),
]

const skillOf = Effect.fnUntraced(function* (
  workspace: AgentWorkspace,
  text: string,
): Effect.fn.Return<ReadonlyArray<Block>, WakelineError> {
  const word = /^\/(\S+)/.exec(text)?.[1]?.toLowerCase()
  const skill = word && (yield* workspace.skills).find(({ name }) => commandName(name) === word)
  if (!skill) return []

  const body = yield* workspace.skill(skill.name, text.replace(/^\S+\s*/, ""))
  return attached("skill", skill.name, [{ type: "text", text: `Follow this skill now.\n\n${body}` }])
})

/** A typed text as a message. It fails over a marked file that cannot be attached, and warns of one that is missing. */
export const compose = Effect.fnUntraced(function* (
  workspace: AgentWorkspace,
  text: string,
  warn: (text: string) => void,
): Effect.fn.Return<ReadonlyArray<Block>, WakelineError | Failure> {
  const files: Array<ReadonlyArray<Block>> = []
  const remedy = "To send a name as text, put it in backticks."

  for (const { path, marked } of mentionsIn(text)) {
    const content = yield* Effect.catchTag(workspace.read(path), "InvalidInput", ({ message }) =>
      marked ? failed(`${message} ${remedy}`) : Effect.sync(() => void warn(`Not attached: ${message}`)),
    )
    if (content) files.push(attached("file", path, content))
    // @alice and @types/node are seldom meant as files.
    else if (marked && /\.\w+$/.test(path)) warn(`There is no file ${path}, so only its name was sent.`)
    if (files.length > MAX_ATTACHMENTS) return yield* failed(`A message takes ${MAX_ATTACHMENTS} files. ${remedy}`)
  }
  return [{ type: "text", text }, ...(yield* skillOf(workspace, text)), ...files.flat()]
})

const labelOf = (block: Block, at: number): string | undefined => {
  const [, kind, name] = (at > 0 && block.type === "text" && ATTACHED.exec(block.text)) || []
  return name && `[${kind} ${name.slice(1, -1)}]`
}

/** What the user typed of a message. */
export const typedText = (content: ReadonlyArray<Block>): string =>
  textOf(content.filter((block, at) => labelOf(block, at) === undefined))

/** A message with each attachment's name in place of its text. */
export const abridged = (content: ReadonlyArray<Block>): ReadonlyArray<Block> =>
  content.map((block, at) => {
    const text = labelOf(block, at)
    return text ? { type: "text", text } : block
  })
