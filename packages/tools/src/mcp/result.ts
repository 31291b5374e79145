import { isDeepStrictEqual } from "node:util"
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import type { Block } from "wakeline/effect"
import { decode } from "../files/encoding.ts"
import { showImage } from "../files/image.ts"

const text = (text: string): Block => ({ type: "text", text })

const leftOut = (what: string, mimeType: string | undefined, bytes: Buffer): Block =>
  text(`[${what} (${mimeType ?? "no type"}, ${bytes.length} bytes) is left out, as it cannot be shown to you.]`)

/** The bytes decide, and not the stated type: a provider refuses the request over an image that is not what it says. */
const binary = (what: string, mimeType: string | undefined, bytes: Buffer): ReadonlyArray<Block> =>
  Either.getOrElse(showImage(what, bytes), () => [leftOut(what, mimeType, bytes)])

const blocksOf = (block: ContentBlock): ReadonlyArray<Block> => {
  switch (block.type) {
    case "text":
      return /\S/.test(block.text) ? [text(block.text)] : []
    case "image":
      return binary("The picture", block.mimeType, Buffer.from(block.data, "base64"))
    case "audio":
      return [leftOut("The audio", block.mimeType, Buffer.from(block.data, "base64"))]
    case "resource_link":
      return [text(`Resource link ${block.uri}: ${[block.name, block.description].filter(Boolean).join(". ")}`)]
    case "resource": {
      const { resource } = block
      const what = `Resource ${resource.uri}`
      if ("text" in resource) return [text(`${what}:\n${resource.text}`)]

      const bytes = Buffer.from(resource.blob, "base64")
      const decoded = /^text\/|(json|xml|yaml)\b/.test(resource.mimeType ?? "") ? decode(bytes) : undefined
      return decoded ? [text(`${what}:\n${decoded.text}`)] : binary(what, resource.mimeType, bytes)
    }
  }
}

/** Whether a text says all that a value does: as the same JSON, or as the one string that the value wraps. */
const repeats = (text: string, value: unknown): boolean => {
  const wrapped = Predicate.isRecord(value) && Object.keys(value).length === 1 ? Object.values(value) : []
  const readings = [
    text,
    Either.getOrElse(
      Either.try((): unknown => JSON.parse(text)),
      () => text,
    ),
  ]
  return [value, ...wrapped].some((one) => readings.some((reading) => isDeepStrictEqual(reading, one)))
}

/** A server's result as the model gets it. Structured content is shown unless a text repeats it. */
export const showResult = ({
  content = [],
  structuredContent,
  isError = false,
}: CallToolResult): { readonly content: ReadonlyArray<Block>; readonly isError: boolean } => {
  const isRepeated = content.some((block) => block.type === "text" && repeats(block.text, structuredContent))
  const structured = isRepeated || structuredContent === undefined ? [] : [text(JSON.stringify(structuredContent))]
  const blocks = [...content.flatMap(blocksOf), ...structured]
  return { content: blocks.length > 0 ? blocks : [text("(no output)")], isError }
}
