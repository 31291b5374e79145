import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Agent, extension, type Memory, type PortableExtension, tool, type WakelineError } from "wakeline/effect"
import { forTree } from "../agent-tree.ts"
import * as Argument from "../arguments.ts"
import { roomIn } from "../context.ts"
import { ToolError } from "../tool-error.ts"

const MAX_KEY_CHARS = 200

/** All notes return after each compaction, so together they must leave room to work in. */
const MAX_CHARS = 40_000

type Notes = ReadonlyArray<readonly [key: string, text: string]>

const notesOf = (agent: Agent): Memory<string> => agent.ctx.memory("notes")

const list = (notes: Notes): string => notes.map(([key, text]) => `<note key="${key}">\n${text}\n</note>`).join("\n")

const read = (notes: Notes, key: string | undefined): Effect.Effect<string, ToolError> => {
  if (notes.length === 0) return Effect.succeed("(no notes)")
  if (!key) return Effect.succeed(list(notes))

  const text = notes.find(([other]) => other === key)?.[1]
  const keys = notes.map(([other]) => other).join(", ")
  return text === undefined ? new ToolError(`There is no note "${key}". Use one of: ${keys}.`) : Effect.succeed(text)
}

const write = Effect.fnUntraced(function* (
  agent: Agent,
  key: string | undefined,
  text: string | undefined,
): Effect.fn.Return<string, ToolError | WakelineError> {
  if (!key || text === undefined) return yield* new ToolError("Nothing was written. Give both key and text.")
  const notes = notesOf(agent)
  if (text.trim() === "") return yield* Effect.as(notes.set({ [key]: undefined }), `Removed "${key}".`)

  const size = list([...notes.entries().filter(([other]) => other !== key), [key, text]]).length
  const limit = yield* roomIn(agent, MAX_CHARS)
  if (size > limit) {
    return yield* new ToolError(
      `Nothing was written: the notes would have ${size} characters, and the limit is ${limit}. ` +
        "Shorten or remove some.",
    )
  }
  return yield* Effect.as(notes.set({ [key]: text }), `Saved "${key}".`)
})

const notes = tool({
  name: "notes",
  description:
    "Keep findings and decisions that must not be lost. Notes last the whole session, and come back word for word " +
    "when the conversation is replaced by a summary.",
  input: Argument.all({
    action: Schema.Literal("write", "read").annotations({ description: "Whether to store a note or to get notes" }),
    key: Argument.optional(
      Schema.String.pipe(Schema.maxLength(MAX_KEY_CHARS, { description: "The note's name. Leave it out to read all" })),
    ),
    text: Argument.optional(Schema.String.annotations({ description: "Replaces the note. Empty text removes it" })),
  }),
  idempotent: true,
  writes: false,
  run: ({ action, key, text }, { agent }) =>
    action === "read" ? read(notesOf(agent).entries(), key) : write(agent, key, text),
})

const render = (notes: Notes): string | undefined => (notes.length === 0 ? undefined : `Your notes:\n${list(notes)}`)

/** An extension that offers `notes`. Each agent has its own, which last its session and survive compaction. */
export const notesTool = (): PortableExtension =>
  extension((ctx) => {
    ctx.tool(notes)
    forTree(ctx, ({ agent, context }) =>
      context({ name: "notes", afterCompaction: true, render: () => render(notesOf(agent).entries()) }),
    )
  })
