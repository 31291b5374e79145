import type { VNode } from "preact"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import type { Message } from "wakeline"
import { counted, oneLine, plain } from "../../derive/format.ts"
import { queueOf, whyWaiting } from "../../derive/waiting.ts"
import { edit, wake, withdraw } from "../../net/routes.ts"
import { type Action, useAction } from "../action.ts"
import { Command } from "../command.tsx"
import { Problem } from "../notice.tsx"
import type { ViewProps } from "../view.ts"
import { isSendKey } from "./composer.tsx"

const MAX_SHOWN = 100

/** The messages that wait now, each with the reason, and the means to change or take back each. */
export const Queue = ({ view }: ViewProps): VNode | null => {
  const { id, history, overview, refresh } = view
  const action = useAction()
  const [editing, setEditing] = useState<Message>()
  const waiting = queueOf(history, overview)
  useLayoutEffect(action.dismiss, [waiting.length, editing])
  if (waiting.length === 0 && editing === undefined) return null

  const isParked = overview.status.state === "parked"
  return (
    <section class="tray" aria-label="Queue">
      <header>
        <h2>{counted(waiting.length, "message")} waiting</h2>
        {isParked && (
          <>
            <span class="why">Sending another message wakes these too.</span>
            <Command action={action} class="small" work={() => wake(id).finally(refresh)}>
              Wake the queue
            </Command>
          </>
        )}
      </header>
      <ul>
        {waiting.slice(0, MAX_SHOWN).map((message, index) => (
          <li key={message.id}>
            <span class="label message">{message.kind}</span>
            <span class="text">{oneLine(plain(message.content))}</span>
            <button type="button" class="small" onClick={() => setEditing(message)}>
              Edit
            </button>
            {/* A button that moves up into another's place is a new one. */}
            <Command key={index} action={action} class="small" work={() => withdraw(id, message.id).finally(refresh)}>
              Withdraw
            </Command>
            <span class="why">{whyWaiting(message, history, overview)}</span>
          </li>
        ))}
        {waiting.length > MAX_SHOWN && <li>And {waiting.length - MAX_SHOWN} more.</li>}
      </ul>
      {editing && (
        <Editor key={editing.id} view={view} message={editing} action={action} onClose={() => setEditing(undefined)} />
      )}
      <Problem text={action.problem} />
    </section>
  )
}

interface EditorProps extends ViewProps {
  readonly message: Message
  readonly action: Action
  readonly onClose: () => void
}

/** It stays open if the message is delivered meanwhile, so that the new words are not lost. Attachments are kept. */
const Editor = ({ view: { id, refresh }, message, action, onClose }: EditorProps): VNode => {
  const [text, setText] = useState(plain(message.content.filter(({ type }) => type === "text")))
  const box = useRef<HTMLTextAreaElement>(null)
  useLayoutEffect(() => box.current?.focus(), [])

  const save = (event: Event): void => {
    event.preventDefault()
    const attachments = message.content.filter(({ type }) => type !== "text")
    const content = text.trim() ? [{ type: "text" as const, text }, ...attachments] : attachments
    void action.run(() => edit(id, message.id, content).then(onClose).finally(refresh))
  }

  return (
    <form class="editor" onSubmit={save}>
      <textarea
        ref={box}
        aria-label="Edit the message"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => isSendKey(event) && save(event)}
      />
      <button type="submit" class="primary" disabled={action.busy}>
        Save
      </button>
      <button type="button" onClick={onClose}>
        Discard
      </button>
    </form>
  )
}
