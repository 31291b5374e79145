import type * as Promised from "wakeline"
import type { Json, OpenAsk, Runtime } from "wakeline/effect"

type Awaitable<A> = A | Promise<A>

/** What `chatHandler` takes. */
export interface ChatOptions {
  /** Of either API. */
  readonly runtime: Promised.Runtime | Runtime
  /** The one of the runtime's `agents` that every chat runs. */
  readonly definition: string
  /** The signed-in user's id. Anything but a non-empty string gives 401. */
  readonly authenticate: (request: Request) => Awaitable<string | null | undefined>
  /** The definition's parameters for a new chat. `{ user }` by default. */
  readonly params?: ((user: string, request: Request) => Awaitable<Json>) | undefined
  /** Whether the user may approve or deny this call. By default, none. A user may always answer a question. */
  readonly mayApprove?: ((ask: OpenAsk, user: string) => Awaitable<boolean>) | undefined
  /** Whether the user may delete this chat of theirs, and with it the record of who approved what. Yes by default. */
  readonly mayDelete?: ((id: string, user: string) => Awaitable<boolean>) | undefined
  /** Where the handler is mounted. `/api/chat` by default. */
  readonly basePath?: string | undefined
  /** The major version of `ai` in the page, 7 by default. Version 6 cannot take text back. */
  readonly sdk?: 6 | 7 | undefined
}

/** A fetch handler for a web app's chats. */
export interface ChatHandler {
  (request: Request): Promise<Response>
  /** The session that holds this user's chat of this id. */
  sessionId(user: string, id: string): string
}
