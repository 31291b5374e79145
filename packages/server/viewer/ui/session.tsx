import type { VNode } from "preact"
import { useEffect } from "preact/hooks"
import { go, place, scrub, showTab } from "../address.ts"
import { mostExpensive, seriesOf } from "../derive/series.ts"
import type { Overview } from "../net/routes.ts"
import { useHistory } from "../state/use-history.ts"
import { Conversation } from "./conversation/conversation.tsx"
import { Asks } from "./dock/asks.tsx"
import { Composer } from "./dock/composer.tsx"
import { Queue } from "./dock/queue.tsx"
import { BusySubagents } from "./dock/subagents.tsx"
import { Heading } from "./heading.tsx"
import { useKeys } from "./keys.ts"
import { Empty, Problem } from "./notice.tsx"
import { Debugger } from "./timeline/debugger.tsx"
import type { View } from "./view.ts"

interface Props {
  readonly id: string
  readonly overview: Overview
  readonly refresh: () => void
}

/** One session: its heading, the conversation or the timeline, and under them all that a person can act on. */
export const Session = ({ id, overview, refresh }: Props): VNode => {
  const { at, tab = "conversation" } = place.value
  const { history, problem } = useHistory(id, "live")
  const last = history.events.length
  const view: View = {
    id,
    history,
    overview,
    refresh,
    last,
    seq: Math.min(at ?? last, last),
    following: at === undefined,
  }

  const isStale = overview.status.seq < last
  useEffect(() => {
    if (isStale) refresh()
  }, [isStale, last])

  useKeys({
    v: () => showTab(tab === "conversation" ? "timeline" : "conversation"),
    e: () => showTab("timeline"),
    r: () => showTab("request"),
    G: () => scrub(undefined),
    $: () => {
      const points = seriesOf(history)
      if (points.length > 0) go({ session: id, tab: "timeline", at: mostExpensive(points).seq })
    },
  })

  if (last === 0) return <Empty title={problem ? "This session cannot be shown" : "Loading…"}>{problem}</Empty>

  const onSent = (): void => {
    scrub(undefined)
    refresh()
  }
  return (
    <>
      <Heading view={view} />
      <Problem text={problem} />
      {tab === "conversation" ? <Conversation view={view} /> : <Debugger view={view} />}
      <div class="dock">
        <BusySubagents view={view} />
        <Queue view={view} />
        <Asks view={view} />
        <Composer id={id} isNew={false} onSent={onSent} />
      </div>
    </>
  )
}
