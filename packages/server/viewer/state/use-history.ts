import { useEffect, useReducer, useState } from "preact/hooks"
import { emptyHistory, forgetStreamed, type History, record } from "../derive/history.ts"
import { follow, type Pace } from "../net/follow.ts"
import { isVisible } from "./visibility.ts"

/** A session's history as it grows. However fast events come, the page is drawn at most once a frame. */
export const useHistory = (id: string, pace: Pace): { history: History; problem: string | undefined } => {
  const [history] = useState(emptyHistory)
  const [problem, setProblem] = useState<string>()
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0)

  useEffect(() => {
    if (!isVisible.value) return undefined
    const stop = new AbortController()
    let isDue = false
    void follow(id, history.events.length, pace, {
      signal: stop.signal,
      onProblem: setProblem,
      onOpen: () => {
        forgetStreamed(history)
        setProblem(undefined)
      },
      onEvent: (event) => {
        record(history, event)
        if (isDue) return
        isDue = true
        requestAnimationFrame(() => {
          isDue = false
          redraw()
        })
      },
    })
    return () => stop.abort()
  }, [id, pace, isVisible.value])

  return { history, problem }
}
