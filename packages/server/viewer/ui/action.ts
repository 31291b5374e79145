import { useState } from "preact/hooks"
import { messageOf } from "../net/client.ts"

/** What `useAction` gives. */
export interface Action {
  readonly busy: boolean
  readonly problem: string | undefined
  readonly run: (work: () => Promise<unknown>) => Promise<void>
}

/** Something that a button asks of the server, and what went wrong the last time. */
export const useAction = (): Action => {
  const [busy, setBusy] = useState(false)
  const [problem, setProblem] = useState<string>()

  const run = async (work: () => Promise<unknown>): Promise<void> => {
    setBusy(true)
    setProblem(undefined)
    try {
      await work()
    } catch (error) {
      setProblem(messageOf(error))
    } finally {
      setBusy(false)
    }
  }
  return { busy, problem, run }
}
