import { effect, type Signal, signal } from "@preact/signals"

/** A value that survives a reload, and lasts as long as the browser's tab. */
export const kept = <A>(name: string, initial: A): Signal<A> => {
  const key = `wakeline:${name}`
  const stored = sessionStorage.getItem(key)
  const value = signal<A>(stored === null ? initial : JSON.parse(stored))
  effect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(value.value))
    } catch {
      // A draft of megabytes is over the browser's quota. It still lasts until the reload.
    }
  })
  return value
}
