import type { VNode } from "preact"
import { place, scrub, showTab } from "../../address.ts"
import { counted, oneLine, plain, sender } from "../../derive/format.ts"
import { activityAt, inboxAt, openAt, requestAt } from "../../derive/moment.ts"
import { fate } from "../../derive/rows.ts"
import { Empty } from "../notice.tsx"
import type { ViewProps } from "../view.ts"
import { EventDetail } from "./event-detail.tsx"
import { Request } from "./request.tsx"

const MAX_WAITING = 50

/** The chosen moment: what waited in the inbox, and the event or the request. */
export const Inspector = ({ view }: ViewProps): VNode => {
  const { id, history, seq } = view
  const tab = place.value.tab === "request" ? "request" : "event"
  const event = history.events[seq - 1]
  const request = requestAt(history, seq)

  return (
    <aside aria-label="The chosen moment">
      <Inbox view={view} />
      <div class="tabs">
        <button type="button" aria-pressed={tab === "event"} title="e" onClick={() => showTab("timeline")}>
          Event #{seq}
        </button>
        <button type="button" aria-pressed={tab === "request"} title="r" onClick={() => showTab("request")}>
          Request {request?.n}
        </button>
      </div>
      <section class="detail" aria-label={tab === "event" ? "Event detail" : "Request body"}>
        {tab === "event" ? (
          event && <EventDetail key={seq} history={history} event={event} />
        ) : request ? (
          <Request id={id} request={request} />
        ) : (
          <Empty title="No request yet">Nothing had gone to the model at #{seq}.</Empty>
        )}
      </section>
    </aside>
  )
}

const Inbox = ({ view: { history, overview, last, seq } }: ViewProps): VNode => {
  const waiting = inboxAt(history, seq)
  const [turn] = openAt(history.turns, seq)
  const mail = seq === last ? overview.mail.length : 0

  return (
    <section class="inbox" aria-label="Inbox">
      <h2>
        Inbox at #{seq}
        <span>
          {turn && `turn ${turn.start.turn}, `}
          {activityAt(history, seq)}
        </span>
      </h2>
      <ul>
        {waiting.slice(0, MAX_WAITING).map((message) => (
          <li key={message.start.seq}>
            <button
              type="button"
              class="row message"
              title={`From ${sender(message.start)}`}
              onClick={() => scrub((message.end ?? message.start).seq)}
            >
              <span class="label">{message.start.kind}</span>
              <span class="text">{oneLine(plain(message.content))}</span>
              <span class="note">{fate(message)}</span>
            </button>
          </li>
        ))}
        {waiting.length > MAX_WAITING && <li class="none">And {waiting.length - MAX_WAITING} more.</li>}
        {mail > 0 && <li class="none">{counted(mail, "message")} stored, and not yet in the log.</li>}
        {waiting.length + mail === 0 && <li class="none">Nothing was waiting.</li>}
      </ul>
    </section>
  )
}
