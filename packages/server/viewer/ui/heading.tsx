import type { VNode } from "preact"
import { useEffect, useState } from "preact/hooks"
import { linkTo, place, showTab } from "../address.ts"
import { costOf, counted, percent, promptTokens, tokens } from "../derive/format.ts"
import { titleOf } from "../derive/items.ts"
import { activityOf } from "../derive/waiting.ts"
import { cancel } from "../net/routes.ts"
import { useAction } from "./action.ts"
import { Command } from "./command.tsx"
import { Fork } from "./fork.tsx"
import { useKeys } from "./keys.ts"
import { Problem } from "./notice.tsx"
import type { ViewProps } from "./view.ts"

/** What the session is, what it does now and what it has cost, with its tabs and its two commands. */
export const Heading = ({ view }: ViewProps): VNode => {
  const { id, history, overview, seq, following, refresh } = view
  const [forkAt, setForkAt] = useState<number>()
  const cancelling = useAction()
  useKeys({ f: () => setForkAt(seq) })

  const title = titleOf(history) || id
  useEffect(() => {
    document.title = `${title} · wakeline`
  }, [title])

  const activity = activityOf(id, history, overview)
  const isReading = (place.value.tab ?? "conversation") === "conversation"
  const turn = history.turns.at(-1)
  // Either the log or the overview may be the first to know that the turn has ended.
  const hasEnded = overview.status.seq >= view.last && !overview.status.working
  const isInTurn = turn !== undefined && turn.end === undefined && !hasEnded
  useEffect(cancelling.dismiss, [turn])

  return (
    <>
      <header class="heading">
        <h1 title={title}>{title}</h1>
        <span class="activity" role="status" data-activity={activity}>
          {activity}
        </span>
        <Facts view={view} />
        <div class="tabs">
          <button type="button" aria-pressed={isReading} title="v" onClick={() => showTab("conversation")}>
            Conversation
          </button>
          <button type="button" aria-pressed={!isReading} title="v" onClick={() => showTab("timeline")}>
            Timeline
          </button>
        </div>
        <div class="commands">
          {isInTurn && (
            <Command key={turn.start.seq} action={cancelling} class="small" work={() => cancel(id).then(refresh)}>
              Cancel turn
            </Command>
          )}
          <button type="button" class="small" title="Fork from here (f)" onClick={() => setForkAt(seq)}>
            {following ? "Fork" : `Fork from #${seq}`}
          </button>
        </div>
      </header>
      {isInTurn && <Problem text={cancelling.problem} />}
      {forkAt !== undefined && <Fork view={view} at={forkAt} onClose={() => setForkAt(undefined)} />}
    </>
  )
}

const Facts = ({ view: { id, history } }: ViewProps): VNode => {
  const { usage, unpriced, parent, headers, turns, requests } = history
  const model = headers.at(-1)?.model

  return (
    <p class="facts">
      <span class="id minor">{id}</span>
      {parent && <a href={linkTo({ session: parent, tab: place.value.tab })}>↑ {parent}</a>}
      {model && (model.provider === "scripted" ? <span class="badge">scripted model</span> : <span>{model.id}</span>)}
      <span class="minor">{counted(turns.length, "turn")}</span>
      <span class="minor">{counted(requests.length, "request")}</span>
      <span class="minor" title="Subagents included">
        {tokens(promptTokens(usage))} in, {percent(usage.cacheReadTokens, promptTokens(usage))} cached
      </span>
      <span class="minor" title="Subagents included">
        {tokens(usage.outputTokens)} out
      </span>
      <span title="Subagents included">{costOf(usage.costUsd, unpriced)}</span>
    </p>
  )
}
