import type { ComponentChildren, VNode } from "preact"
import { useMemo } from "preact/hooks"
import type { EventOf, Json, SessionEvent } from "wakeline"
import { linkTo, scrub } from "../../address.ts"
import { clock, day, diffIn } from "../../derive/format.ts"
import type { History } from "../../derive/history.ts"
import { counterpart } from "../../derive/moment.ts"
import { lasted, rowOf } from "../../derive/rows.ts"
import { JsonTree } from "../json-tree.tsx"
import { Blocks, Diff, LongText } from "../text.tsx"

interface Props {
  readonly history: History
  readonly event: SessionEvent
}

/** What an event says, laid out for reading, and under that all its fields as they are logged. */
export const EventDetail = ({ history, event }: Props): VNode => {
  const span = history.spans.get(event.seq)
  const other = counterpart(history, event.seq)
  const session = sessionNamedBy(history, event)
  const body = bodyOf(history, event)
  const fields = useMemo((): Json => JSON.parse(JSON.stringify(event)), [event])

  return (
    <>
      <p class="facts">
        <code class={rowOf(history, event).tone}>{event.type}</code>
        <time title={new Date(event.time).toISOString()}>
          {day(event.time)} {clock(event.time)}.{String(event.time % 1000).padStart(3, "0")}
        </time>
        {span && other && (
          <button type="button" class="link" title="o" onClick={() => scrub(other.seq)}>
            {other.type} #{other.seq}, {lasted(span)} {other.seq > event.seq ? "later" : "earlier"}
          </button>
        )}
        {session && <a href={linkTo({ session, tab: "timeline" })}>Open {session}</a>}
      </p>
      {body}
      <Part title="As logged">
        <JsonTree value={fields} />
      </Part>
    </>
  )
}

const Part = ({ title, children }: { readonly title: string; readonly children: ComponentChildren }): VNode => (
  <>
    <h3>{title}</h3>
    {children}
  </>
)

const sessionNamedBy = ({ children }: History, event: SessionEvent): string | undefined => {
  if ("child" in event) return event.child
  if (event.type === "session.forked") return event.from
  if (event.type === "session.created") return event.parent
  return "call" in event ? children.find(({ start }) => start.call === event.call)?.start.child : undefined
}

const bodyOf = (history: History, event: SessionEvent): ComponentChildren => {
  const input = (call: string): VNode => (
    <Part title="Arguments">
      <JsonTree value={history.calls.get(call)?.input ?? {}} />
    </Part>
  )

  switch (event.type) {
    case "message.queued":
    case "message.edited":
      return <Blocks blocks={event.content} />
    case "message.delivered":
    case "message.dropped": {
      const message = history.messages.find(({ end }) => end === event)
      return message && <Blocks blocks={(message.edits.at(-1) ?? message.start).content} />
    }
    case "model.replied":
      return event.content.map(replyBlock)
    case "tool.started":
    case "inner.started":
    case "ask.opened":
      return input(event.call)
    case "tool.finished":
    case "inner.finished": {
      const diff = diffIn(event.details)
      return [diff && <Diff text={diff} />, <Blocks blocks={event.content} />, input(event.call)]
    }
    case "header.set":
      return event.system && <LongText text={event.system} />
    case "compaction.finished":
      return <LongText text={event.summary} />
    default: {
      const text = ("error" in event && event.error) || ("text" in event && event.text)
      return text && <LongText text={text} />
    }
  }
}

const replyBlock = (block: EventOf<"model.replied">["content"][number]): VNode => {
  if (block.type === "text") return <LongText text={block.text} />
  return block.type === "call" ? (
    <Part title={`Calls ${block.name}`}>
      {block.malformed ? <LongText text={block.malformed} /> : <JsonTree value={block.input} />}
    </Part>
  ) : (
    <Part title="Thinking">
      <LongText text={block.text || "(withheld by the provider)"} />
    </Part>
  )
}
