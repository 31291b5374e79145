import type { ComponentChildren, VNode } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"

interface Props {
  readonly title: string
  readonly onClose: () => void
  readonly children: ComponentChildren
}

/** Modal while it is mounted. The browser keeps the focus inside, and Escape closes it. */
export const Dialog = ({ title, onClose, children }: Props): VNode => {
  const element = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => element.current?.showModal(), [])

  return (
    <dialog ref={element} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <button type="button" class="bare close" aria-label="Close" onClick={() => element.current?.close()}>
        ✕
      </button>
    </dialog>
  )
}
