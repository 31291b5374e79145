import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { Json } from "wakeline"
import { counted, isObject, oneLine } from "../derive/format.ts"
import { Clipped } from "./text.tsx"

const FIRST_ITEMS = 10
const FIRST_FIELDS = 100

type Path = ReadonlyArray<string>

interface Props {
  readonly value: Json
  /** Which nodes are unfolded at first. `isLast` is true of an array's last item. */
  readonly unfolds?: ((path: Path, isLast: boolean) => boolean) | undefined
  readonly path?: Path
}

const entriesOf = (value: Json): ReadonlyArray<readonly [string, Json]> =>
  typeof value === "object" && value !== null ? Object.entries(value) : []

/** The fields of a value. What is folded is not rendered, and a long array begins with its last items. */
export const JsonTree = ({ value, unfolds, path = [] }: Props): VNode => {
  const [limit, setLimit] = useState(Array.isArray(value) ? FIRST_ITEMS : FIRST_FIELDS)
  const entries = entriesOf(value)
  const hidden = Math.max(0, entries.length - limit)

  return (
    <div class="json">
      {entries.length === 0 && <span class="preview">none</span>}
      {hidden > 0 && (
        <button type="button" class="link" onClick={() => setLimit(limit * 10)}>
          {counted(hidden, "earlier item")}
        </button>
      )}
      {entries.slice(hidden).map(([name, item], index, shown) => (
        <Field key={name} value={item} unfolds={unfolds} path={[...path, name]} isLast={index === shown.length - 1} />
      ))}
    </div>
  )
}

const Field = ({ value, unfolds, path, isLast }: Props & { readonly path: Path; readonly isLast: boolean }): VNode => {
  const [chosen, setChosen] = useState<boolean>()
  const name = <span class="name">{path.at(-1)}</span>

  if (entriesOf(value).length === 0) {
    return (
      <div class="leaf">
        {name}
        <span class={typeof value}>
          {typeof value === "string" && value ? <Clipped text={value} limit={1000} /> : JSON.stringify(value)}
        </span>
      </div>
    )
  }

  const open = chosen ?? unfolds?.(path, isLast) ?? false
  return (
    <div>
      <button type="button" class="fold" aria-expanded={open} onClick={() => setChosen(!open)}>
        {name}
        <span class="preview">{open && isObject(value) ? "" : previewOf(value)}</span>
      </button>
      {open && <JsonTree value={value} unfolds={unfolds} path={path} />}
    </div>
  )
}

const UNTELLING = /^(type|seq|id|call|tool_use_id|tool_call_id|call_id|signature|cache_control)$/

/** The first few values inside, which for a message are its role and the start of its text. */
const previewOf = (value: Json): string => {
  if (Array.isArray(value)) return counted(value.length, "item")
  const words: Array<string> = []
  const collect = (item: Json, name: string): void => {
    if (words.length >= 6 || UNTELLING.test(name)) return
    if (typeof item === "string") words.push(oneLine(item))
    else if (typeof item === "number") words.push(`${name} ${item}`)
    else for (const [key, inner] of entriesOf(item)) collect(inner, key)
  }
  collect(value, "")
  return words.join(" · ")
}
