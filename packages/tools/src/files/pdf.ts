import { basename } from "node:path"
import * as Either from "effect/Either"
import type { Block } from "wakeline/effect"
import { ToolError } from "../tool-error.ts"

// Bedrock takes the least of the providers: 4.5 MB for one document.
const MAX_MB = 4

/** A PDF may be all ASCII, so only its first bytes tell it from text. */
export const isPdf = (bytes: Buffer): boolean => /^%PDF-\d/.test(bytes.toString("latin1", 0, 6))

/** Shows a PDF to the model, if it is small enough for providers to accept. */
export const showPdf = (name: string, bytes: Buffer): Either.Either<ReadonlyArray<Block>, ToolError> =>
  bytes.length > MAX_MB * 1024 * 1024
    ? Either.left(
        new ToolError(`${name} is a PDF over the limit of ${MAX_MB} MB. Split it, or get its text, with bash.`),
      )
    : Either.right([
        { type: "text", text: `${name} is a PDF of ${bytes.length} bytes.` },
        { type: "file", mediaType: "application/pdf", data: bytes.toString("base64"), name: basename(name) },
      ])
