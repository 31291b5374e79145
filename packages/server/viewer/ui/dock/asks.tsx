import type { ComponentChildren, VNode } from "preact"
import { useState } from "preact/hooks"
import type { Answer, JsonObject, OpenAsk } from "wakeline"
import { linkTo } from "../../address.ts"
import { spelledOut, withoutArguments } from "../../derive/format.ts"
import { asksOf } from "../../derive/waiting.ts"
import { answer } from "../../net/routes.ts"
import { useAction } from "../action.ts"
import { Command } from "../command.tsx"
import { Problem } from "../notice.tsx"
import type { ViewProps } from "../view.ts"

/** An ask that is made again with other words or arguments is another one to read. */
const identity = ({ session, id, text, input }: OpenAsk): string => JSON.stringify([session, id, text, input])

/** The approvals and questions that are open now, in the session or a subagent. One is shown at a time. */
export const Asks = ({ view: { id, history, overview, refresh } }: ViewProps): VNode => {
  const asks = asksOf(id, history, overview)
  const keys = asks.map(identity)
  // It stays in front until it is answered, whatever opens meanwhile.
  const [chosen, setChosen] = useState<string>()
  const index = Math.max(0, keys.indexOf(chosen ?? ""))
  const ask = asks[index]
  if (keys[index] !== chosen) setChosen(keys[index])

  const subagent = overview.subagents.find((subagent) => subagent.id === ask?.session)
  return (
    <div class="asks" aria-live="polite">
      {ask && (
        <Ask key={keys[index]} ask={ask} onAnswered={refresh}>
          {ask.session !== id && (
            <a href={linkTo({ session: ask.session })}>From the subagent: {subagent?.title || ask.session}</a>
          )}
          {asks.length > 1 && (
            <button type="button" class="link" onClick={() => setChosen(keys[(index + 1) % asks.length])}>
              {index + 1} of {asks.length}. Show the next
            </button>
          )}
        </Ask>
      )}
    </div>
  )
}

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
  readonly ask: OpenAsk
  readonly onAnswered: () => void
  readonly children: ComponentChildren
}

const Ask = ({ ask, onAnswered, children }: Props): VNode => {
  const [text, setText] = useState("")
  const action = useAction()
  const isApproval = ask.kind === "approval"
  const give = (value: Answer) => (): Promise<unknown> => answer(ask, value).finally(onAnswered)
  const choice = (label: string, value: Answer): VNode => (
    <Command action={action} class={value === true ? "primary" : ""} work={give(value)}>
      {label}
    </Command>
  )
  const submit = (event: Event): void => {
    event.preventDefault()
    void action.run(give(text))
  }

  return (
    <form class="ask" aria-label={ask.kind} onSubmit={submit}>
      <p class="facts">{children}</p>
      <div class="subject">
        <strong>{spelledOut(isApproval ? withoutArguments(ask.text, ask.input) : ask.text)}</strong>
        {isApproval && <Arguments input={ask.input} />}
      </div>
      <Problem text={action.problem} />
      {isApproval ? (
        <div class="choices">
          {choice("Approve", true)}
          {choice("Deny", false)}
          {choice(`Allow ${ask.tool} for this session`, "session")}
        </div>
      ) : (
        <div class="choices">
          {ask.options?.map((option) => choice(option, option))}
          <input aria-label="Answer" required value={text} onInput={(event) => setText(event.currentTarget.value)} />
          <button type="submit" class="primary" disabled={action.busy}>
            Answer
          </button>
        </div>
      )}
    </form>
  )
}
