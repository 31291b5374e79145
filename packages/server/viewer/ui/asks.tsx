import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { Answer, EventOf, JsonObject } from "wakeline"
import { spelledOut } from "../derive/format.ts"
import { openAt } from "../derive/moment.ts"
import { answer } from "../net/client.ts"
import { useAction } from "./action.ts"
import { Problem } from "./notice.tsx"
import type { ViewProps } from "./view.ts"

/** The approvals and questions that are open now, whichever event is chosen. */
export const Asks = ({ view: { id, history, last } }: ViewProps): VNode => (
  <div class="asks" aria-live="polite">
    {openAt(history.asks, last).map(({ start }) => (
      <Ask key={start.seq} id={id} ask={start} input={history.calls.get(start.call)?.input ?? {}} />
    ))}
  </div>
)

/** Nothing of what is approved is folded away, clipped or reordered. */
const Arguments = ({ input }: { readonly input: JsonObject }): VNode => (
  <div class="json">
    {Object.entries(input).map(([name, value]) => (
      <div key={name} class="leaf">
        <span class="name">{spelledOut(name)}</span>
        <span>{spelledOut(typeof value === "string" ? value : JSON.stringify(value))}</span>
      </div>
    ))}
  </div>
)

interface Props {
  readonly id: string
  readonly ask: EventOf<"ask.opened">
  readonly input: JsonObject
}

const Ask = ({ id, ask, input }: Props): VNode => {
  const [text, setText] = useState("")
  const { busy, problem, run } = useAction()
  const give = (value: Answer): Promise<void> => run(() => answer(id, ask.id, value))
  const choice = (label: string, value: Answer): VNode => (
    <button type="button" class={value === true ? "primary" : ""} disabled={busy} onClick={() => give(value)}>
      {label}
    </button>
  )
  const submit = (event: Event): void => {
    event.preventDefault()
    void give(text)
  }

  return (
    <form class="ask" aria-label={ask.kind} onSubmit={submit}>
      <div class="subject">
        <strong>{spelledOut(ask.text)}</strong>
        {ask.kind === "approval" && <Arguments input={input} />}
        <Problem text={problem} />
      </div>
      {ask.kind === "approval" ? (
        <div class="choices">
          {choice("Approve", true)}
          {choice(`Allow ${ask.tool} for this session`, "session")}
          {choice("Deny", false)}
        </div>
      ) : (
        <div class="choices">
          {ask.options?.map((option) => choice(option, option))}
          <input aria-label="Answer" required value={text} onInput={(event) => setText(event.currentTarget.value)} />
          <button type="submit" class="primary" disabled={busy}>
            Answer
          </button>
        </div>
      )}
    </form>
  )
}
