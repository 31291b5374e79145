import type { ComponentChildren, VNode } from "preact"
import { useState } from "preact/hooks"

interface Props {
  /** The colour of its label. */
  readonly tone: string
  readonly label: string
  readonly text: string
  readonly note?: string | undefined
  /** How it stands until the reader folds or unfolds it. */
  readonly isOpen?: boolean | undefined
  /** Called only while it is unfolded. */
  readonly children: () => ComponentChildren
}

/** One line that folds out. */
export const Fold = ({ tone, label, text, note, isOpen = false, children }: Props): VNode => {
  const [chosen, setChosen] = useState<boolean>()
  const open = chosen ?? isOpen

  return (
    <div class={`folder ${tone}`}>
      <button type="button" aria-expanded={open} onClick={() => setChosen(!open)}>
        <span class="label">{label}</span>
        <span class="text">{text}</span>
        <span class="note">{note}</span>
      </button>
      {open && <div class="unfolded">{children()}</div>}
    </div>
  )
}
