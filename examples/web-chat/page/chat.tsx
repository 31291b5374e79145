import { type ChatAddToolApproveResponseFunction, getToolName, isToolUIPart, type UIMessage } from "ai"
import type { ReactNode } from "react"
import { useStoredChat } from "./use-stored-chat.ts"

interface PartProps {
  readonly part: UIMessage["parts"][number]
  readonly respond: ChatAddToolApproveResponseFunction
}

/** The fields of a `data-ask` part that this page uses. */
interface Ask {
  readonly id: string
  readonly text: string
  readonly mayAnswer: boolean
}

const Part = ({ part, respond }: PartProps): ReactNode => {
  if (part.type === "text") return <p>{part.text}</p>
  if (part.type === "data-ask") {
    const { id, text, mayAnswer } = part.data as Ask
    if (!mayAnswer) return null
    return (
      <p className="ask">
        <span>{text}</span>
        <button type="button" onClick={() => respond({ id, approved: true })}>
          Approve
        </button>
        <button type="button" onClick={() => respond({ id, approved: false })}>
          Deny
        </button>
      </p>
    )
  }
  if (!isToolUIPart(part)) return null
  const outcome = part.state === "output-denied" ? "Denied." : (part.errorText ?? part.output)
  return outcome ? <p className="call">{`${getToolName(part)}: ${outcome}`}</p> : null
}

/** One chat: its messages, and a box to write in. */
export const Chat = ({ id }: { readonly id: string }): ReactNode => {
  const { messages, sendMessage, addToolApprovalResponse, status, error } = useStoredChat(id)
  const send = (form: FormData): void => void sendMessage({ text: String(form.get("text")) })
  // `useChat`'s own `stop` only closes the connection, and the turn would go on.
  const stop = (): Promise<Response> =>
    fetch(`/api/chat/${encodeURIComponent(id)}/stop`, {
      method: "POST",
      headers: { "content-type": "application/json" },
    })

  return (
    <>
      <main>
        <ol aria-live="polite">
          {messages.map(({ id, role, parts }) => (
            <li key={id} className={role}>
              {parts.map((part, index) => (
                <Part key={index} part={part} respond={addToolApprovalResponse} />
              ))}
            </li>
          ))}
        </ol>
      </main>
      {error && <p role="alert">{error.message}</p>}
      <form action={send}>
        <input
          name="text"
          aria-label="Message"
          placeholder="Say hello, or ask to book a table"
          autoComplete="off"
          required
        />
        {status === "streaming" && (
          <button type="button" onClick={stop}>
            Stop
          </button>
        )}
        <button type="submit">Send</button>
      </form>
    </>
  )
}
