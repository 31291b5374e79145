// A transcript outlives a change of model, so each request leaves out what is not for the model that gets it.
import { type Block, isBlank } from "../log/content.ts"
import type { Entry, ModelSpec } from "../log/records.ts"

const asNote = (block: Block): Block =>
  block.type === "file"
    ? {
        type: "text",
        text: `(${block.name ?? "A PDF"} was attached here, but this model cannot read files.)`.toWellFormed(),
      }
    : block

/** An entry without its providers' own data. A blank block was kept only for its `meta`, so it goes too. */
export const withoutMeta = (entry: Entry): Entry => {
  if (entry.role !== "assistant") return entry
  const content = entry.content.filter((block) => !isBlank(block)).map(({ meta: _meta, ...block }) => block)
  return { role: entry.role, seq: entry.seq, content }
}

/** An entry without another model's `meta`, and with a note for each file unless the model takes `files`. */
export const shownTo = (model: ModelSpec, files: boolean, entry: Entry): Entry => {
  if (entry.role !== "assistant") {
    const hasFile = !files && entry.content.some(({ type }) => type === "file")
    return hasFile ? { ...entry, content: entry.content.map(asNote) } : entry
  }

  const author = entry.model
  const isOwn = author === undefined || (author.provider === model.provider && author.id === model.id)
  return isOwn ? entry : withoutMeta(entry)
}
