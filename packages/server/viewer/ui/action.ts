import { useState } from "preact/hooks"
import { isOffline, isReachable, messageOf } from "../net/client.ts"

/** What `useAction` gives. */
export interface Action {
  readonly busy: boolean
  readonly problem: string | undefined
  readonly run: (work: () => Promise<unknown>) => Promise<void>
  /** Takes the problem off the page. */
  readonly dismiss: () => void
}

/** Something that a button asks of the server, and what went wrong the last time. */
export const useAction = (): Action => {
  const [busy, setBusy] = useState(false)
  const [error, setError] = useState<unknown>()

  const run = async (work: () => Promise<unknown>): Promise<void> => {
    setBusy(true)
    setError(undefined)
    await work().catch(setError)
    setBusy(false)
  }
  if (isOffline(error) && isReachable.value) setError(undefined)
  return { busy, problem: error === undefined ? undefined : messageOf(error), run, dismiss: () => setError(undefined) }
}
