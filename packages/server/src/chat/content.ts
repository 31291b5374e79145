// What a user's message may hold.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Block } from "wakeline/effect"
import { MAX_BLOCKS, MAX_CONTENT_BYTES } from "wakeline/port"
import { invalid, Refusal } from "./refusal.ts"

const isImage = Schema.is(Schema.Literal("image/png", "image/jpeg", "image/gif", "image/webp"))

/** A file's name, as a client may give it. */
export const FileName: Schema.Schema<string> = Schema.String.pipe(Schema.maxLength(1024))

/** A person's reason for an answer. */
export const Reason: Schema.Schema<string> = Schema.String.pipe(Schema.maxLength(4096))

/** Only a `data:` URL is read, so a client cannot make the server call an address. */
export const readFile = Effect.fnUntraced(function* (url: string, name?: string): Effect.fn.Return<Block, Refusal> {
  if (!/^data:/i.test(url)) return yield* invalid("A file must be a data: URL. Send its content, not its address.")
  const file = yield* Effect.tryPromise({
    try: async () => (await fetch(url)).blob(),
    catch: () => invalid("A file's data: URL cannot be read. Encode it as data:TYPE;base64,CONTENT."),
  })

  const [mediaType = ""] = file.type.split(";")
  if (mediaType.startsWith("text/")) return { type: "text", text: yield* Effect.promise(() => file.text()) }
  const data = Buffer.from(yield* Effect.promise(() => file.arrayBuffer())).toString("base64")
  if (isImage(mediaType)) return { type: "image", mediaType, data }
  if (mediaType === "application/pdf") return { type: "file", mediaType, data, ...(name && { name }) }
  return yield* invalid(`Cannot read a file of type "${mediaType.slice(0, 100)}". Send text, a PDF or an image.`)
})

/** The runtime checks this too, but its errors are not for a browser. */
export const checkBlocks = (blocks: ReadonlyArray<Block>): Effect.Effect<void, Refusal> => {
  const bytes = blocks.reduce((sum, block) => sum + Buffer.byteLength("text" in block ? block.text : block.data), 0)
  if (bytes > MAX_CONTENT_BYTES || blocks.length > MAX_BLOCKS) {
    const message = `A message may have ${MAX_CONTENT_BYTES} bytes in ${MAX_BLOCKS} parts. Send less.`
    return new Refusal({ kind: "TooLarge", message })
  }
  const isBlank = blocks.every((block) => block.type === "text" && block.text.trim() === "")
  return isBlank ? invalid("The message is blank. Send some text or a file.") : Effect.void
}
