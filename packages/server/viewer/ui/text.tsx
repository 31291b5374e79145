// A session's text is only ever a text node.
import type { ComponentChildren, VNode } from "preact"
import { useState } from "preact/hooks"
import type { Block } from "wakeline"
import { counted } from "../derive/format.ts"

interface Props {
  readonly text: string
  readonly limit?: number
  readonly paint?: (text: string) => ComponentChildren
}

/** The start of a text, with a button for the rest. Laying out megabytes would stall scrubbing. */
export const Clipped = ({ text, limit = 10_000, paint = (shown) => shown }: Props): VNode => {
  const [whole, setWhole] = useState(false)
  if (whole || text.length <= limit) return <>{paint(text)}</>
  return (
    <>
      {paint(text.slice(0, limit))}{" "}
      <button type="button" class="link" onClick={() => setWhole(true)}>
        Show {counted(text.length - limit, "more character")}
      </button>
    </>
  )
}

/** `Clipped` as a block that keeps its lines. */
export const LongText = (props: Props): VNode => (
  <pre>
    <Clipped {...props} />
  </pre>
)

const LINES: Readonly<Record<string, string>> = { "+": "added", "-": "removed", "@": "hunk" }

/** A unified diff from its first hunk on. */
export const Diff = ({ text }: Props): VNode => (
  <LongText
    text={text.slice(Math.max(0, text.search(/^@@/m)))}
    paint={(shown) => shown.split(/(?<=\n)/).map((line) => <span class={LINES[line.charAt(0)]}>{line}</span>)}
  />
)

/** The text, images and files of a message or a result. */
export const Blocks = ({ blocks }: { readonly blocks: ReadonlyArray<Block> }): VNode => (
  <>
    {blocks.map((block) =>
      block.type === "image" ? (
        <img alt={`An attached ${block.mediaType}`} src={`data:${block.mediaType};base64,${block.data}`} />
      ) : (
        <LongText text={block.type === "text" ? block.text : `[${block.name ?? block.mediaType}]`} />
      ),
    )}
  </>
)
