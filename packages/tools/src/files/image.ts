import * as Either from "effect/Either"
import { imageMeta } from "image-meta"
import type { Block } from "wakeline/effect"
import { ToolError } from "../tool-error.ts"

const MEDIA_TYPES = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["gif", "image/gif"],
  ["webp", "image/webp"],
] as const)

// Providers refuse a whole request over one image beyond 8,000 pixels a side or 10 MB of base64.
const MAX_SIDE = 8000
const MAX_MB = 5

/** Shows a binary file to the model, if its bytes are those of an image that providers accept. */
export const showImage = (name: string, bytes: Buffer): Either.Either<ReadonlyArray<Block>, ToolError> => {
  const meta = Either.getOrUndefined(Either.try(() => imageMeta(bytes)))
  const mediaType = [...MEDIA_TYPES].find(([type]) => type === meta?.type)?.[1]
  if (meta === undefined || mediaType === undefined) {
    return Either.left(
      new ToolError(
        `${name} is binary, and not a PDF or a PNG, JPEG, GIF or WebP image. Inspect or convert it with bash.`,
      ),
    )
  }

  const description = `${name} is an image of ${meta.width}x${meta.height} pixels`
  if (bytes.length > MAX_MB * 1024 * 1024 || Math.max(meta.width, meta.height) > MAX_SIDE) {
    return Either.left(
      new ToolError(
        `${description}, over the limit of ${MAX_MB} MB or ${MAX_SIDE} pixels a side. Read a smaller copy.`,
      ),
    )
  }
  return Either.right([
    { type: "text", text: `${description}.` },
    { type: "image", mediaType, data: bytes.toString("base64") },
  ])
}
