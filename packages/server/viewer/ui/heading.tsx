import type { VNode } from "preact"
import { useEffect, useState } from "preact/hooks"
import type { Status } from "wakeline"
import { go, linkTo } from "../address.ts"
import { counted, dollars, oneLine, percent, plain, promptTokens, tokens } from "../derive/format.ts"
import { activityAt } from "../derive/moment.ts"
import { cancel, fork, statusOf } from "../net/client.ts"
import { useAction } from "./action.ts"
import { Dialog } from "./dialog.tsx"
import { useKeys } from "./keys.ts"
import { Problem } from "./notice.tsx"
import type { ViewProps } from "./view.ts"

const QUIET_MS = 2000

const STANDSTILLS: Partial<Record<Status["state"], string>> = {
  paused: "waiting to be resumed",
  waiting: "waiting for a subagent's approval",
}

/** Neither a kill nor a subagent's ask leaves an event here, so a turn that has gone quiet is asked after. */
const useStandstill = (id: string, last: number, looksBusy: boolean): string | undefined => {
  const [seen, setSeen] = useState<{ readonly at: number; readonly state: Status["state"] }>()

  useEffect(() => {
    if (!looksBusy) return undefined
    const stop = new AbortController()
    const check = async (): Promise<void> => {
      // The event stream reports a server that is away.
      const status = document.hidden ? undefined : await statusOf(id, stop.signal).catch(() => undefined)
      if (stop.signal.aborted) return
      if (status) setSeen({ at: last, state: status.state })
      timer = setTimeout(check, QUIET_MS)
    }
    let timer = setTimeout(check, QUIET_MS)
    return () => {
      clearTimeout(timer)
      stop.abort()
    }
  }, [id, last, looksBusy])

  return seen?.at === last ? STANDSTILLS[seen.state] : undefined
}

/** What the session is, what it does now and what it has cost, with its two commands. */
export const Heading = ({ view: { id, history, last, seq } }: ViewProps): VNode => {
  const [forkAt, setForkAt] = useState<number>()
  const cancelling = useAction()
  useKeys({ f: () => setForkAt(seq) })

  const { usage, parent, messages, headers, turns, requests } = history
  const first = messages.find(({ start }) => start.kind !== "inject")
  const title = (first && oneLine(plain(first.start.content))) || id
  const model = headers.at(-1)?.model
  const logged = activityAt(history, last)
  const activity = useStandstill(id, last, logged !== "idle" && logged !== "waiting for an answer") ?? logged

  useEffect(() => {
    document.title = `${title} · wakeline`
  }, [title])

  return (
    <>
      <header class="heading">
        <div>
          <h1 title={title}>{title}</h1>
          <p class="facts">
            <span class="id">{id}</span>
            {parent && <a href={linkTo({ session: parent })}>↑ {parent}</a>}
            {model &&
              (model.provider === "scripted" ? <span class="badge">scripted model</span> : <span>{model.id}</span>)}
            <span>{counted(turns.length, "turn")}</span>
            <span>{counted(requests.length, "request")}</span>
            <span title="Subagents included">
              {tokens(promptTokens(usage))} in, {percent(usage.cacheReadTokens, promptTokens(usage))} cached
            </span>
            <span title="Subagents included">{tokens(usage.outputTokens)} out</span>
            {usage.costUsd !== null && <span title="Subagents included">{dollars(usage.costUsd)}</span>}
          </p>
        </div>
        <span class="activity" role="status" data-activity={activity}>
          {activity}
        </span>
        {activity !== "idle" && (
          <button type="button" disabled={cancelling.busy} onClick={() => cancelling.run(() => cancel(id))}>
            Cancel turn
          </button>
        )}
        <button type="button" title="Fork from here (f)" onClick={() => setForkAt(seq)}>
          Fork from #{seq}
        </button>
      </header>
      <Problem text={cancelling.problem} />
      {forkAt !== undefined && <Fork id={id} at={forkAt} onClose={() => setForkAt(undefined)} />}
    </>
  )
}

const Fork = ({
  id,
  at,
  onClose,
}: {
  readonly id: string
  readonly at: number
  readonly onClose: () => void
}): VNode => {
  const [name, setName] = useState("")
  const { busy, problem, run } = useAction()
  const submit = (event: Event): void => {
    event.preventDefault()
    void run(async () => go({ session: await fork(id, at, name.trim() || undefined) }))
  }

  return (
    <Dialog title={`Fork from #${at}`} onClose={onClose}>
      <form onSubmit={submit}>
        <p>
          The new session gets the events up to #{at}. Calls, asks and messages that were open then are closed, so
          nothing runs twice. Files stay as they are now.
        </p>
        <label>
          Name
          <input placeholder="A random one" value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
        <Problem text={problem} />
        <button type="submit" class="primary" disabled={busy}>
          Fork
        </button>
      </form>
    </Dialog>
  )
}
