// The routes that list, stop and delete chats.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { type Runtime, textOf, type WakelineError } from "wakeline/effect"
import { Chat, fromHost, type Visit } from "./chat.ts"
import { chatIdOf } from "./ids.ts"
import { Refusal } from "./refusal.ts"
import { ownMessage } from "./transcript.ts"

type Route = Effect.fn.Return<Response, Refusal | WakelineError>

const TITLE_LENGTH = 80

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

/** `GET /` */
export const list = Effect.fnUntraced(function* ({ runtime, options, user }: Visit): Route {
  const chats = []
  for (const { id: session, updated } of yield* runtime.sessions({ user })) {
    const id = chatIdOf(options.definition, user, session)
    if (id !== undefined) chats.push({ id, title: yield* titleOf(runtime, session), updated })
  }
  return Response.json(chats)
})

/** `POST /:id/stop` */
export const stop = Effect.fnUntraced(function* (visit: Visit, id: string): Route {
  yield* Effect.catchTag(visit.runtime.cancel(new Chat(visit, id).session), "UnknownSession", () => Effect.void)
  return done()
})

/** `DELETE /:id` */
export const remove = Effect.fnUntraced(function* (visit: Visit, id: string): Route {
  const { runtime, user, options } = visit
  if (options.mayDelete && (yield* fromHost(() => options.mayDelete?.(id, user))) !== true) {
    return yield* new Refusal({ kind: "Forbidden", message: "This chat cannot be deleted." })
  }
  const deleted = runtime.delete(new Chat(visit, id).session, { force: true })
  yield* Effect.catchTag(deleted, "UnknownSession", () => Effect.void)
  return done()
})
