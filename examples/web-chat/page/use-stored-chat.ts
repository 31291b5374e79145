import { type UseChatHelpers, useChat } from "@ai-sdk/react"
import { lastAssistantMessageIsCompleteWithApprovalResponses, type UIMessage } from "ai"
import { useEffect, useEffectEvent } from "react"

const CATCH_UP_MS = 2000

/** `useChat`, kept up with the server after a reload, a lost connection, or a change that came from elsewhere. */
export const useStoredChat = (id: string): UseChatHelpers<UIMessage> => {
  const chat = useChat({ id, sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses })
  const isBusy = useEffectEvent(() => chat.status === "submitted" || chat.status === "streaming")
  const shown = useEffectEvent(() => chat.messages)
  const { setMessages, resumeStream } = chat

  useEffect(() => {
    const left = new AbortController()
    const catchUp = async (): Promise<void> => {
      if (isBusy()) return
      const before = shown()
      const response = await fetch(`/api/chat/${encodeURIComponent(id)}/messages`, { signal: left.signal })
      const stored: Array<UIMessage> = await response.json()
      // What the user did meanwhile is newer.
      if (!response.ok || isBusy() || shown() !== before) return
      setMessages(stored)
      await resumeStream()
    }
    const repeat = async (): Promise<void> => {
      // While the server is away, each round fails and the next tries again.
      await catchUp().catch(console.warn)
      if (!left.signal.aborted) setTimeout(repeat, CATCH_UP_MS)
    }
    void repeat()
    return () => left.abort()
  }, [id, setMessages, resumeStream])

  return chat
}
