// The routes that list, stop and delete chats.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { type Runtime, type SessionInfo, textOf, type WakelineError } from "wakeline/effect"
import { decode } from "./body.ts"
import { Chat, type ChatRequest, fromHost } from "./chat.ts"
import { ClientId, chatIdOf, sessionIdOf } from "./ids.ts"
import { invalid, Refusal } from "./refusal.ts"
import { ownMessage } from "./transcript.ts"

type Route = Effect.fn.Return<Response, Refusal | WakelineError>

const TITLE_LENGTH = 80
const MAX_CHATS = 1000

const Page = Schema.Struct({
  limit: Schema.optional(Schema.NumberFromString.pipe(Schema.int(), Schema.between(1, MAX_CHATS))),
  after: Schema.optional(ClientId),
})

const cursorOf = (runtime: Runtime, session: string): Effect.Effect<SessionInfo, Refusal | WakelineError> =>
  Effect.catchTag(runtime.session(session), "UnknownSession", () =>
    invalid('"after" names no chat. Give the id of the last one on the previous page.'),
  )

const done = (): Response => new Response(null, { status: 204 })

/** The session's own title may quote a message of the host's. */
const titleOf = (runtime: Runtime, session: string): Effect.Effect<string, WakelineError> =>
  runtime.events(session, { follow: false }).pipe(
    Stream.mapConcat((event) => (event.type === "message.queued" ? ownMessage(event) : [])),
    Stream.map(({ parts }) => textOf(parts).trim().slice(0, TITLE_LENGTH).replace(/\s+/g, " ").toWellFormed()),
    Stream.runHead,
    Effect.map(Option.getOrElse(() => "")),
    Effect.catchTag("UnknownSession", () => Effect.succeed("")),
  )

/** `GET /`. The user's other sessions, such as children, are among those listed, so one page may take several. */
export const list = Effect.fnUntraced(function* ({ runtime, options, user, request }: ChatRequest): Route {
  const { limit = MAX_CHATS, after } = yield* decode(Page, Object.fromEntries(new URL(request.url).searchParams))
  let last = after === undefined ? undefined : yield* cursorOf(runtime, sessionIdOf(options.definition, user, after))

  const chats: Array<{ id: string; title: string; updated: number }> = []
  do {
    const sessions = yield* runtime.sessions({ user, limit: MAX_CHATS, after: last })
    for (const { id: session, updated } of sessions) {
      const id = chats.length < limit ? chatIdOf(options.definition, user, session) : undefined
      if (id !== undefined) chats.push({ id, title: yield* titleOf(runtime, session), updated })
    }
    last = sessions[MAX_CHATS - 1]
  } while (last && chats.length < limit)
  return Response.json(chats)
})

/** `POST /:id/stop` */
export const stop = Effect.fnUntraced(function* (incoming: ChatRequest, id: string): Route {
  yield* Effect.catchTag(incoming.runtime.cancel(new Chat(incoming, id).session), "UnknownSession", () => Effect.void)
  return done()
})

/** `DELETE /:id` */
export const remove = Effect.fnUntraced(function* (incoming: ChatRequest, id: string): Route {
  const { runtime, user, options } = incoming
  if (options.mayDelete && (yield* fromHost(() => options.mayDelete?.(id, user))) !== true) {
    return yield* new Refusal({ kind: "Forbidden", message: "This chat cannot be deleted." })
  }
  const deleted = runtime.delete(new Chat(incoming, id).session, { force: true })
  yield* Effect.catchTag(deleted, "UnknownSession", () => Effect.void)
  return done()
})
