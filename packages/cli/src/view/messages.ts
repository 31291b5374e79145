// The words for messages.
import type { Block, Message } from "wakeline/effect"
import { oneLine } from "./text.ts"

/** Content as text, with a placeholder for each image. */
export const describeContent = (blocks: ReadonlyArray<Block>): string =>
  blocks.map((block) => (block.type === "text" ? block.text : `[${block.mediaType}]`)).join("\n")

/** "steer from user", "inject from extension files". */
export const describeMessage = ({ kind, sender }: Pick<Message, "kind" | "sender">): string =>
  oneLine(`${kind} from ${sender.kind} ${sender.name ?? ""}`, 80)
