// Estimates of size, for where no provider has counted.
import type { Block, ReplyBlock } from "../log/content.ts"
import type { Policy } from "../log/policy.ts"

export type TokenRates = Pick<Policy, "bytesPerToken" | "imageTokens" | "fileBytesPerToken" | "blockTokens">

/** Three bytes a token errs on the large side for prose and code, and is about right for Chinese and Japanese. */
const USUAL: TokenRates = { bytesPerToken: 3, imageTokens: 1600, fileBytesPerToken: 50, blockTokens: 15 }

/** A decision must pass the `rates` of its session's policy. Only a model's own count of usage may leave them out. */
export const estimate = (text: string, rates = USUAL): number =>
  Math.ceil(Buffer.byteLength(text) / rates.bytesPerToken)

export const tokensIn = (blocks: ReadonlyArray<Block | ReplyBlock>, rates = USUAL): number =>
  blocks.reduce((sum, block) => sum + rates.blockTokens + tokensOf(block, rates), 0)

const tokensOf = (block: Block | ReplyBlock, rates: TokenRates): number => {
  if (block.type === "image") return rates.imageTokens
  // A provider reads each page as a picture too, so the smallest file costs as much as an image.
  if (block.type === "file") {
    return rates.imageTokens + Math.ceil(Buffer.byteLength(block.data, "base64") / rates.fileBytesPerToken)
  }
  return estimate(block.type === "call" ? JSON.stringify(block.input) : block.text, rates)
}
