import { type Signal, signal } from "@preact/signals"

/** Whether the browser's tab is in view. A hidden one asks the server for nothing, and gives its connection back. */
export const isVisible: Signal<boolean> = signal(!document.hidden)

document.addEventListener("visibilitychange", () => {
  isVisible.value = !document.hidden
})
