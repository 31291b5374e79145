import { useEffect, useRef, useState } from "preact/hooks"
import { isVisible } from "./visibility.ts"

/** However often a refresh is asked for, loads are this far apart. */
const GAP_MS = 100

/** The last value that was loaded, and the error of the last load if it failed. */
export interface Polled<A> {
  readonly value?: A | undefined
  readonly error?: unknown
  /** Loads again without waiting for the interval. */
  readonly refresh: () => void
}

/** Loads a value now and at each interval, one load at a time. A new `key` starts afresh, and none loads nothing. */
export const usePolled = <A>(
  key: string | undefined,
  intervalMs: number,
  load: (key: string, signal: AbortSignal) => Promise<A>,
): Polled<A> => {
  const [loaded, setLoaded] = useState<{ readonly key?: string; readonly value?: A; readonly error?: unknown }>({})
  const hurry = useRef<() => void>(undefined)

  useEffect(() => {
    if (key === undefined || !isVisible.value) return undefined
    const stop = new AbortController()
    const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))

    const poll = async (): Promise<void> => {
      while (!stop.signal.aborted) {
        const hurried = new Promise<void>((resolve) => {
          hurry.current = resolve
        })
        await load(key, stop.signal).then(
          (value) => setLoaded({ key, value }),
          (error) => stop.signal.aborted || setLoaded((last) => ({ ...(last.key === key && last), key, error })),
        )
        await Promise.all([pause(GAP_MS), Promise.race([pause(intervalMs), hurried])])
      }
    }
    void poll()
    return () => stop.abort()
  }, [key, isVisible.value])

  return { ...(loaded.key === key && loaded), refresh: () => hurry.current?.() }
}
