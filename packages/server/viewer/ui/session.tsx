import type { VNode } from "preact"
import { useEffect, useLayoutEffect, useState } from "preact/hooks"
import type { SessionEvent } from "wakeline"
import { scrub } from "../address.ts"
import { emptyHistory, type History, record } from "../derive/history.ts"
import { counterpart, seek } from "../derive/moment.ts"
import { isIncident } from "../derive/rows.ts"
import { follow, type Link } from "../net/follow.ts"
import { Asks } from "./asks.tsx"
import { Chart } from "./chart.tsx"
import { Composer } from "./composer.tsx"
import { Heading } from "./heading.tsx"
import { Inspector } from "./inspector.tsx"
import { useKeys } from "./keys.ts"
import { Empty, Problem } from "./notice.tsx"
import { Strip } from "./strip.tsx"
import { Timeline } from "./timeline.tsx"
import type { View } from "./view.ts"

const useVisibility = (): boolean => {
  const [isVisible, setVisible] = useState(!document.hidden)
  useLayoutEffect(() => {
    const listener = (): void => setVisible(!document.hidden)
    document.addEventListener("visibilitychange", listener)
    return () => document.removeEventListener("visibilitychange", listener)
  }, [])
  return isVisible
}

/** A session's history as it grows. However fast events come, the page is drawn at most once a frame. */
const useHistory = (id: string): { history: History; link: Link } => {
  const [history] = useState(emptyHistory)
  const [link, setLink] = useState<Link>({ state: "connecting" })
  const [, setDrawn] = useState(0)
  const isVisible = useVisibility()

  useEffect(() => {
    // A browser has six connections for a server, so a hidden tab gives its own back.
    if (!isVisible) return undefined
    const stop = new AbortController()
    let isDue = false
    const onEvent = (event: SessionEvent): void => {
      record(history, event)
      if (isDue) return
      isDue = true
      requestAnimationFrame(() => {
        isDue = false
        setDrawn(history.events.length)
      })
    }
    void follow(id, history.events.length, { signal: stop.signal, onEvent, onLink: setLink })
    return () => stop.abort()
  }, [id, history, isVisible])

  return { history, link }
}

/** One session at the event `at`, or else at its newest. */
export const Session = ({ id, at }: { readonly id: string; readonly at: number | undefined }): VNode => {
  const { history, link } = useHistory(id)
  const last = history.events.length
  const seq = Math.min(at ?? last, last)
  const view: View = { id, history, last, seq, following: at === undefined }

  const jump = (direction: 1 | -1, test: (event: SessionEvent) => boolean) => (): void =>
    scrub(seek(history, seq, direction, test) || undefined)
  const isStep = ({ type }: SessionEvent): boolean => type === "model.requested"
  const isTurn = ({ type }: SessionEvent): boolean => type === "turn.started"
  useKeys({
    j: jump(1, () => true),
    k: jump(-1, () => true),
    "]": jump(1, isStep),
    "[": jump(-1, isStep),
    "}": jump(1, isTurn),
    "{": jump(-1, isTurn),
    n: jump(1, (event) => isIncident(history, event)),
    p: jump(-1, (event) => isIncident(history, event)),
    o: () => scrub(counterpart(history, seq)?.seq ?? at),
    g: () => scrub(1),
    G: () => scrub(undefined),
  })

  if (last === 0) {
    return "problem" in link ? (
      <Empty title="This session cannot be shown">{link.problem}</Empty>
    ) : (
      <Empty title="Loading…" />
    )
  }

  return (
    <>
      <Heading view={view} />
      {"problem" in link && <Problem text={`${link.problem}${link.state === "retrying" ? " Trying again…" : ""}`} />}
      <div class="overview">
        <Strip view={view} />
        <Chart view={view} />
      </div>
      <div class="panes">
        <section class="log" aria-label="Timeline">
          <Timeline view={view} />
          <Asks view={view} />
          <Composer id={id} />
        </section>
        <Inspector view={view} />
      </div>
    </>
  )
}
