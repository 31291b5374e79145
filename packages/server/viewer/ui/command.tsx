import type { ComponentChildren, VNode } from "preact"
import { useEffect, useState } from "preact/hooks"
import type { Action } from "./action.ts"

/** Longer than the time between the clicks of a double click. */
const ARMING_MS = 600

interface Props {
  readonly action: Action
  readonly work: () => Promise<unknown>
  readonly class?: string
  readonly children: ComponentChildren
}

/**
 * A button that cannot be taken back. Another often appears in the place of one that was just pressed, so it takes no
 * click in its first moment, and never the second click of a double click.
 */
export const Command = ({ action, work, class: className, children }: Props): VNode => {
  const [isArmed, setArmed] = useState(false)
  useEffect(() => {
    const timer = setTimeout(setArmed, ARMING_MS, true)
    return () => clearTimeout(timer)
  }, [])

  return (
    <button
      type="button"
      class={className}
      disabled={!isArmed || action.busy}
      onClick={({ detail }) => detail <= 1 && action.run(work)}
    >
      {children}
    </button>
  )
}
