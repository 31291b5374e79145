import { signal } from "@preact/signals"
import type { VNode } from "preact"
import { useRef, useState } from "preact/hooks"
import type { MessageKind, Outcome } from "wakeline"
import { scrub } from "../address.ts"
import { send } from "../net/client.ts"
import { useAction } from "./action.ts"
import { useKeys } from "./keys.ts"
import { Problem } from "./notice.tsx"

const KINDS: ReadonlyArray<readonly [MessageKind, string]> = [
  ["steer", "Joins the running turn at its next step, or starts one"],
  ["followup", "Gets a turn of its own"],
  ["inject", "Rides along with the next step, and never causes one"],
]

const OUTCOMES: Readonly<Record<Outcome, string>> = {
  started: "Sent. It started a turn.",
  steered: "Sent. The next step takes it.",
  queued: "Sent. It waits in the inbox.",
  accepted: "Stored. It waits for the session's owner.",
  scheduled: "It waits for its time.",
  duplicate: "It had arrived already.",
  declined: "The session declined it.",
}

/** The id makes it safe to send again when the first answer was lost. */
interface Draft {
  readonly id: string
  readonly text: string
}

/** By session, so that a look at another one loses nothing. */
const drafts = signal<ReadonlyMap<string, Draft>>(new Map())

const write = (session: string, text: string): void => {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-")
  drafts.value = new Map(drafts.value).set(session, { id, text })
}

/** The box that sends a steer, a followup or an inject. */
export const Composer = ({ id }: { readonly id: string }): VNode => {
  const [kind, setKind] = useState<MessageKind>("steer")
  const [outcome, setOutcome] = useState<Outcome>()
  const { busy, problem, run } = useAction()
  const box = useRef<HTMLTextAreaElement>(null)
  useKeys({ m: () => box.current?.focus() })

  const draft = drafts.value.get(id)
  const submit = (event: Event): void => {
    event.preventDefault()
    if (busy || !draft?.text.trim()) return
    setOutcome(undefined)
    void run(async () => {
      setOutcome(await send(id, kind, { id: draft.id, content: draft.text }))
      if (drafts.value.get(id) === draft) write(id, "")
      if (box.current) scrub(undefined)
    })
  }

  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        ref={box}
        rows={1}
        aria-label="Message"
        placeholder={KINDS.find(([name]) => name === kind)?.[1]}
        value={draft?.text ?? ""}
        onInput={(event) => write(id, event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
      />
      <div class="kinds" role="radiogroup" aria-label="Kind of message">
        {KINDS.map(([name, meaning]) => (
          <label key={name} title={meaning}>
            <input type="radio" name="kind" checked={name === kind} onChange={() => setKind(name)} />
            {name}
          </label>
        ))}
      </div>
      <button type="submit" class="primary">
        Send
      </button>
      <Problem text={problem} />
      <output>{outcome && !draft?.text ? OUTCOMES[outcome] : ""}</output>
    </form>
  )
}
