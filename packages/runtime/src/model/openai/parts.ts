// What both of OpenAI's APIs write and read alike.
import { type FileBlock, type ImageBlock, isMedia, type JsonObject, textOf } from "../../log/content.ts"
import type { Entry, Stop, ToolSpec } from "../../log/records.ts"
import { broken, unknownStop } from "../failures.ts"
import { GAVE_UP, OPENAI_STOPS } from "../quirks/wording.ts"

export type Result = Entry & { readonly role: "tool" }

export const mediaOf = ({ content }: Result): ReadonlyArray<ImageBlock | FileBlock> => content.filter(isMedia)

export const dataUrl = ({ mediaType, data }: ImageBlock | FileBlock): string => `data:${mediaType};base64,${data}`

/** OpenAI refuses a file that has no name. */
export const fileOf = (block: FileBlock): { filename: string; file_data: string } => ({
  filename: block.name ?? "attachment.pdf",
  file_data: dataUrl(block),
})

/** Neither API has a flag for a failed call, and some servers refuse an empty result. */
export const resultText = ({ content, isError }: Result): string =>
  `${isError ? "Error: " : ""}${textOf(content) || "(no text)"}`

/** OpenAI refuses an object schema that has no `properties`. */
export const functionOf = ({
  name,
  description,
  schema,
}: ToolSpec): { name: string; description: string; parameters: JsonObject } => ({
  name,
  description,
  parameters: { ...schema, type: "object", properties: schema.properties ?? {} },
})

/** Throws a `ModelError` for a reason that leaves no reply to use. */
export const stopOf = (reason: string): Stop => {
  const [stop] = OPENAI_STOPS.find(([, reasons]) => reasons.includes(reason)) ?? []
  if (stop) return stop
  throw GAVE_UP.test(reason) ? broken(`The server gave up on the reply (${reason}).`) : unknownStop(reason)
}
