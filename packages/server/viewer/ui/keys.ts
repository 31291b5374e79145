import { useLayoutEffect, useRef } from "preact/hooks"

const FIELDS = "textarea, input:not([type=range], [type=radio]), dialog"

/** Single keys that work anywhere on the page, but not in a text field or a dialog. */
export const useKeys = (actions: Readonly<Record<string, () => void>>): void => {
  const latest = useRef(actions)
  latest.current = actions

  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      // Many keyboards type brackets with AltGr, which some systems report as Ctrl and Alt.
      const isChord = event.metaKey || (event.ctrlKey && !event.altKey)
      const field = event.target instanceof HTMLElement && event.target.closest(FIELDS) ? event.target : undefined
      if (field && event.key === "Escape" && !field.closest("dialog")) field.blur()

      const action = latest.current[event.key]
      if (field || isChord || action === undefined) return
      event.preventDefault()
      action()
    }
    document.addEventListener("keydown", listener)
    return () => document.removeEventListener("keydown", listener)
  }, [])
}
