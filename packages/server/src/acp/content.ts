// Content, between ACP's blocks and wakeline's.
import type { ContentBlock } from "@agentclientprotocol/sdk"
import type { Block } from "wakeline/effect"

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const

const PDF = "application/pdf"

const text = (text: string): Block => ({ type: "text", text })

const binary = (mimeType: string | null | undefined, data: string, name: string): Block => {
  if (mimeType?.toLowerCase() === PDF) return { type: "file", mediaType: PDF, data, name: name.slice(-255) }
  const mediaType = IMAGE_TYPES.find((known) => known === mimeType?.toLowerCase())
  return mediaType ? { type: "image", mediaType, data } : text(`[${name} was attached, but its type cannot be read]`)
}

/** A block of a prompt. What no model can read is named, so that the model can say so. */
export const fromAcp = (block: ContentBlock): Block => {
  switch (block.type) {
    case "text":
      return text(block.text)
    case "image":
    case "audio":
      return binary(block.mimeType, block.data, block.mimeType)
    case "resource_link":
      return text(`[${block.name}](${block.uri})`)
    case "resource": {
      const { resource } = block
      return "text" in resource
        ? text(`The content of ${resource.uri}:\n${resource.text}`)
        : binary(resource.mimeType, resource.blob, resource.uri)
    }
  }
}

/** A block of a message or a result. */
export const toAcp = (block: Block): ContentBlock => {
  if (block.type === "text") return block
  const { mediaType: mimeType, data } = block
  if (block.type === "image") return { type: "image", mimeType, data }
  return { type: "resource", resource: { uri: block.name ?? "attachment.pdf", mimeType, blob: data } }
}
