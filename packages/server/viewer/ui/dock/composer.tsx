import type { VNode } from "preact"
import { useRef, useState } from "preact/hooks"
import type { MessageKind } from "wakeline"
import { kept } from "../../kept.ts"
import { send } from "../../net/routes.ts"
import { useAction } from "../action.ts"
import { useKeys } from "../keys.ts"
import { Problem } from "../notice.tsx"

const KINDS: ReadonlyArray<readonly [MessageKind, string]> = [
  ["steer", "Joins the running turn, or starts one"],
  ["followup", "Gets a turn of its own"],
  ["inject", "Goes with the next step, and starts none"],
]

/** The id makes it safe to send again when the first answer was lost. */
interface Draft {
  readonly session: string | undefined
  readonly id: string
  readonly text: string
}

/** One for each session, so that a look at another loses nothing. */
const drafts = kept<ReadonlyArray<Draft>>("drafts", [])

const draftOf = (session: string | undefined): Draft | undefined =>
  drafts.value.find((draft) => draft.session === session)

const write = (session: string | undefined, text: string): void => {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? ""
  const others = drafts.value.filter((draft) => draft.session !== session)
  drafts.value = text === "" ? others : [...others, { session, id, text }]
}

/** Whether a key sends what is in a text box. Shift and Enter make a new line. */
export const isSendKey = ({ key, shiftKey, isComposing }: KeyboardEvent): boolean =>
  key === "Enter" && !shiftKey && !isComposing

interface Props {
  /** Without one, the message starts a session with a random id. */
  readonly id: string | undefined
  /** Only then may a send create the session. Otherwise it could bring back one that was deleted. */
  readonly isNew: boolean
  readonly onSent: (session: string) => void
}

/** The box that sends a steer, a followup or an inject. */
export const Composer = ({ id, isNew, onSent }: Props): VNode => {
  const [kind, setKind] = useState<MessageKind>(isNew ? "followup" : "steer")
  const { busy, problem, run, dismiss } = useAction()
  const box = useRef<HTMLTextAreaElement>(null)
  useKeys({ m: () => box.current?.focus() })

  const submit = (event: Event): void => {
    event.preventDefault()
    const draft = draftOf(id)
    if (busy || !draft?.text.trim()) return
    const session = id ?? draft.id
    void run(async () => {
      await send(session, kind, { id: draft.id, content: draft.text, create: isNew })
      // What was typed while the message was on its way stays.
      const now = draftOf(id)?.text ?? ""
      if (now.startsWith(draft.text)) write(id, now.slice(draft.text.length))
      if (box.current) onSent(session)
    })
  }

  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        ref={box}
        rows={1}
        aria-label="Message"
        placeholder={isNew ? "What should the agent do?" : KINDS.find(([name]) => name === kind)?.[1]}
        value={draftOf(id)?.text ?? ""}
        onInput={(event) => {
          write(id, event.currentTarget.value)
          dismiss()
        }}
        onKeyDown={(event) => isSendKey(event) && submit(event)}
      />
      {!isNew && (
        <div class="kinds" role="radiogroup" aria-label="Kind of message">
          {KINDS.map(([name, meaning]) => (
            <label key={name} title={meaning}>
              <input type="radio" name="kind" checked={name === kind} onChange={() => setKind(name)} />
              {name}
            </label>
          ))}
        </div>
      )}
      <button type="submit" class="primary">
        {isNew ? "Start" : "Send"}
      </button>
      <Problem text={problem} />
    </form>
  )
}
