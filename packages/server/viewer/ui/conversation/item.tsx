import type { VNode } from "preact"
import type { CallPart, SentMessage } from "wakeline/conversation"
import { linkTo } from "../../address.ts"
import { counted, moment, oneLine, plain, sender } from "../../derive/format.ts"
import type { History } from "../../derive/history.ts"
import { carrierOf, type Item, type Milestone } from "../../derive/items.ts"
import type { Overview } from "../../net/routes.ts"
import { useHistory } from "../../state/use-history.ts"
import { Problem } from "../notice.tsx"
import { Blocks, LongText } from "../text.tsx"
import { Call } from "./call.tsx"
import { Fold } from "./fold.tsx"
import { Markdown } from "./markdown.tsx"

/** A subagent shows this many of its last items inline. Its own page has them all. */
const INLINE_ITEMS = 40

/** The session that items belong to. */
export interface Source {
  readonly id: string
  readonly history: History
  readonly subagents: Overview["subagents"]
}

interface Props {
  readonly source: Source
  readonly item: Item
  /** The address names it, so it is marked and unfolded. */
  readonly isChosen?: boolean
}

/** One entry of a conversation, with the links to its event and to the request that first carried it. */
export const ItemView = ({ source, item, isChosen = false }: Props): VNode => {
  const { id: session, history } = source
  const carrier = carrierOf(history, item)
  const at = item.type === "call" ? (item.result?.seq ?? item.seq) : item.seq

  return (
    <article class="item" aria-current={isChosen}>
      <div class="body">
        <Body source={source} item={item} isChosen={isChosen} />
      </div>
      <footer>
        <a href={linkTo({ session, at, tab: "timeline" })} title={moment(history.events[at - 1]?.time ?? 0)}>
          #{at}
        </a>
        {carrier && (
          <a
            href={linkTo({ session, at: carrier.start.seq, tab: "request" })}
            title="The request that first carried it"
          >
            request {carrier.n}
          </a>
        )}
      </footer>
    </article>
  )
}

const Body = ({ source, item, isChosen }: Props): VNode => {
  switch (item.type) {
    case "message":
      return <Message message={item.message} isOpen={isChosen} />
    case "text":
      return <Markdown text={item.text} />
    case "thinking":
      return <Thinking text={item.text} isOpen={isChosen} />
    case "call":
      return (
        <>
          <Call history={source.history} call={item} isOpen={isChosen} />
          {childrenOf(item).map((id) => (
            <Subagent key={id} id={id} subagents={source.subagents} />
          ))}
        </>
      )
    case "subagent":
      return <Subagent id={item.id} subagents={source.subagents} />
    case "milestone":
      return <Mark event={item.event} />
  }
}

const childrenOf = ({ children, inner }: CallPart): ReadonlyArray<string> => [...children, ...inner.flatMap(childrenOf)]

/** What the model thought, folded. */
export const Thinking = ({ text, isOpen }: { readonly text: string; readonly isOpen?: boolean | undefined }): VNode => (
  <Fold tone="quiet" label="thinking" text={oneLine(text)} isOpen={isOpen}>
    {() => <Markdown text={text} />}
  </Fold>
)

/** What asks for something stands as a message. What only informs the model is folded. */
const Message = ({
  message,
  isOpen,
}: {
  readonly message: SentMessage
  readonly isOpen: boolean | undefined
}): VNode => {
  const { role, kind, parts, time } = message
  const from = role === "user" ? "" : `from ${sender(message)}`

  return kind === "inject" ? (
    <Fold tone="quiet" label="inject" text={oneLine(plain(parts))} note={from} isOpen={isOpen}>
      {() => <Blocks blocks={parts} />}
    </Fold>
  ) : (
    <div class={`sent ${role}`}>
      <p class="facts">
        <span>
          {kind} {from}
        </span>
        <time>{moment(time)}</time>
      </p>
      <Blocks blocks={parts} />
    </div>
  )
}

const Mark = ({ event }: { readonly event: Milestone }): VNode => {
  switch (event.type) {
    case "compaction.finished":
      return (
        <Fold tone="warning" label="compacted" text="From here on, the model has a summary of what is above">
          {() => <LongText text={event.summary} />}
        </Fold>
      )
    case "turn.resumed":
      return <p class="milestone warning">The process was killed or closed here, and the turn went on.</p>
    case "session.forked":
      return (
        <p class="milestone child">
          Forked from <a href={linkTo({ session: event.from })}>{event.from}</a>.
        </p>
      )
    case "turn.ended": {
      const ending = { cancelled: "was cancelled", limit: "reached a limit", failed: "failed", completed: "ended" }
      return (
        <p class={event.reason === "failed" ? "milestone error" : "milestone warning"}>
          The turn {ending[event.reason]}. {event.error}
        </p>
      )
    }
  }
}

type SubagentProps = Omit<Source, "history">

/** A child's log is read only while it is unfolded. */
const Subagent = ({ id, subagents }: SubagentProps): VNode => (
  <Fold tone="child" label="subagent" text={id} note={subagents.find((busy) => busy.id === id)?.state}>
    {() => <SubagentItems id={id} subagents={subagents} />}
  </Fold>
)

const SubagentItems = ({ id, subagents }: SubagentProps): VNode => {
  const { history, problem } = useHistory(id, subagents.some((busy) => busy.id === id) ? "poll" : "once")
  const first = Math.max(0, history.items.length - INLINE_ITEMS)

  return (
    <section aria-label={`Subagent ${id}`}>
      <a href={linkTo({ session: id })}>Open its page{first > 0 && `, with ${counted(first, "earlier item")}`}</a>
      <Problem text={problem} />
      {history.items.slice(first).map((item, index) => (
        <ItemView key={first + index} source={{ id, history, subagents }} item={item} />
      ))}
    </section>
  )
}
