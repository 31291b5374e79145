// The chat's fetch handler: who is asking, and for which route.
import * as Effect from "effect/Effect"
import { InvalidInput, type Runtime, type WakelineError } from "wakeline/effect"
import { effectRuntimeOf, refuseUnknown } from "wakeline/port"
import { run } from "./ag-ui/run.ts"
import { history, post, resume } from "./ai-sdk/routes.ts"
import { decode, requireJson } from "./body.ts"
import { type ChatRequest, fromHost } from "./chat.ts"
import { ClientId, sessionIdOf } from "./ids.ts"
import { list, remove, stop } from "./manage.ts"
import type { ChatHandler, ChatOptions } from "./options.ts"
import { asRefusal, invalid, Refusal } from "./refusal.ts"

type Route = (incoming: ChatRequest, id: string) => Effect.Effect<Response, Refusal | WakelineError>

const ROUTES: ReadonlyMap<string, Route> = new Map<string, Route>([
  ["GET /", list],
  ["POST /", post],
  ["POST /ag-ui", run],
  ["GET /:id/stream", resume],
  ["GET /:id/messages", history],
  ["POST /:id/stop", stop],
  ["DELETE /:id", remove],
])

const OPTIONS = "runtime definition authenticate params mayApprove mayDelete basePath sdk"

const checkOptions = (options: ChatOptions): void => {
  refuseUnknown(options, OPTIONS, "chatHandler")
  const needs = {
    "a runtime, such as createRuntime resolves to": typeof options.runtime?.send === "function",
    "a definition: the name of one of the runtime's agents": typeof options.definition === "string",
    "authenticate: a function from a request to its user's id": typeof options.authenticate === "function",
    'a basePath that starts with "/"': options.basePath === undefined || /^(\/|$)/.test(options.basePath),
    "an sdk of 6 or 7": [undefined, 6, 7].includes(options.sdk),
  }
  const [need] = Object.entries(needs).find(([, isMet]) => !isMet) ?? []
  if (need !== undefined) throw new InvalidInput({ message: `chatHandler needs ${need}.` })
}

const segmentsOf = (path: string): ReadonlyArray<string> => path.split("/").filter((segment) => segment !== "")

const route = Effect.fnUntraced(function* (incoming: ChatRequest): Effect.fn.Return<Response, Refusal | WakelineError> {
  const { request, options } = incoming
  const { basePath = "/api/chat" } = options
  const [base, path] = [segmentsOf(basePath), segmentsOf(new URL(request.url).pathname)]
  const [first = "", ...rest] = path.slice(base.length)

  const fixed = ROUTES.get(`${request.method} /${[first, ...rest].join("/")}`)
  const named = first === "" ? undefined : ROUTES.get(`${request.method} /${[":id", ...rest].join("/")}`)
  const found = base.every((segment, index) => segment === path[index]) ? (named ?? fixed) : undefined
  if (found === undefined) {
    const message = `There is no such route. Under ${basePath} there are ${[...ROUTES.keys()].join(", ")}.`
    return yield* new Refusal({ kind: "NotFound", message })
  }

  if (request.method === "POST") yield* requireJson(request)
  if (found !== named) return yield* found(incoming, "")
  const id = yield* Effect.try({ try: () => decodeURIComponent(first), catch: () => invalid("Percent-encode the id.") })
  return yield* found(incoming, yield* decode(ClientId, id, "id"))
})

/** Serves each user's chats to the AI SDK's `useChat` and to AG-UI clients, from within the host's own server. */
export const chatHandler = (options: ChatOptions): ChatHandler => {
  checkOptions(options)
  const runtime = effectRuntimeOf(options.runtime) ?? (options.runtime as Runtime)

  const respond = Effect.fnUntraced(function* (request: Request) {
    const user = yield* fromHost(() => options.authenticate(request))
    if (typeof user === "string" && user !== "") return yield* route({ options, runtime, user, request })
    return yield* new Refusal({ kind: "Unauthorized", message: "Sign in to chat." })
  })

  const handle = async (request: Request): Promise<Response> => {
    const response = await Effect.runPromise(
      Effect.catchAllCause(respond(request), (cause) => Effect.succeed(asRefusal(cause).toResponse())),
    )
    // The same address gives each user something else.
    response.headers.set("cache-control", "no-store, no-transform")
    return response
  }
  return Object.assign(handle, { sessionId: (user: string, id: string) => sessionIdOf(options.definition, user, id) })
}
