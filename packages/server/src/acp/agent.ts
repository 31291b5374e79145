// The methods of an ACP agent. This file brings in the SDK, so it is loaded on first use.
import { realpath } from "node:fs/promises"
import * as Path from "node:path"
import { Readable, Writable } from "node:stream"
import * as Acp from "@agentclientprotocol/sdk"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as FiberSet from "effect/FiberSet"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Literal, optional, Struct, String as Text } from "effect/Schema"
import * as Scope from "effect/Scope"
import manifest from "../../../../package.json" with { type: "json" }
import { fromAcp } from "./content.ts"
import type { Runtimes, ServeAcpOptions } from "./options.ts"
import { offerServers } from "./servers.ts"
import { attach, type Ending, type Session } from "./session.ts"

const GREETING: Acp.InitializeResponse = {
  protocolVersion: Acp.PROTOCOL_VERSION,
  agentInfo: { name: manifest.name, version: manifest.version },
  agentCapabilities: {
    loadSession: true,
    promptCapabilities: { image: true, embeddedContext: true },
    mcpCapabilities: { http: true, sse: true },
    sessionCapabilities: { resume: {}, close: {} },
  },
  authMethods: [],
  _meta: { steering: { supported: true } },
}

/** The steering extension is in no schema of the SDK. */
const Steering = Struct({
  sessionId: Text,
  prompt: Schema.Array(
    Schema.Union(
      Struct({ type: Literal("text"), text: Text }),
      Struct({ type: Literal("image"), mimeType: Text, data: Text }),
      Struct({ type: Literal("resource_link"), name: Text, uri: Text }),
      Struct({
        type: Literal("resource"),
        resource: Schema.Union(
          Struct({ uri: Text, text: Text }),
          Struct({ uri: Text, blob: Text, mimeType: optional(Schema.NullOr(Text)) }),
        ),
      }),
    ),
  ),
  _meta: optional(Schema.NullOr(Struct({ steering: optional(Struct({ idleBehavior: optional(Text) })) }))),
})

/** Editors show an error's message and little else, so that is where the cause and the remedy go. */
const toRequestError = (error: unknown): Acp.RequestError => {
  if (error instanceof Acp.RequestError) return error
  const message = error instanceof Error ? error.message : String(error)
  const { code } = Predicate.isTagged(error, "UnknownSession")
    ? Acp.RequestError.resourceNotFound()
    : Acp.RequestError[Predicate.isTagged(error, "InvalidInput") ? "invalidParams" : "internalError"]()
  return new Acp.RequestError(code, message)
}

const notOpen = (id: string): Acp.RequestError =>
  new Acp.RequestError(
    Acp.RequestError.resourceNotFound().code,
    `Session "${id}" is not open on this connection. Open it with session/load or session/resume.`,
  )

const respond = ({ reason, error, refused }: Ending): Effect.Effect<Acp.PromptResponse, string> => {
  if (reason === "completed") return Effect.succeed({ stopReason: "end_turn" })
  if (reason === "limit") return Effect.succeed({ stopReason: "max_turn_requests" })
  if (reason === "cancelled") return Effect.succeed({ stopReason: "cancelled" })
  if (refused) return Effect.succeed({ stopReason: "refusal" })
  return Effect.fail(error ?? "The session closed before its work was done. Load it again to go on.")
}

/** Serves one client until its input ends. */
export const serveClient = Effect.fnUntraced(function* (
  options: ServeAcpOptions<Runtimes>,
): Effect.fn.Return<void, never, Scope.Scope> {
  const { definition, input = process.stdin, output = process.stdout } = options
  const outer = yield* Scope.fork(yield* Effect.scope, ExecutionStrategy.parallel)
  const sessions = new Map<string, Session & { readonly scope: Scope.CloseableScope }>()
  let capabilities: Acp.ClientCapabilities | undefined

  const close = (id: string): Effect.Effect<void> =>
    Effect.suspend(() => {
      const scope = sessions.get(id)?.scope
      sessions.delete(id)
      return scope ? Scope.close(scope, Exit.void) : Effect.void
    })

  const find = (id: string): Effect.Effect<Session, Acp.RequestError> =>
    Effect.mapError(Effect.fromNullable(sessions.get(id)), () => notOpen(id))

  const open = Effect.fnUntraced(function* (
    id: string | undefined,
    { cwd, mcpServers = [] }: Omit<Acp.ResumeSessionRequest, "sessionId">,
  ): Effect.fn.Return<string, unknown> {
    if (!Path.isAbsolute(cwd)) return yield* Effect.fail(Acp.RequestError.invalidParams(cwd, "cwd must be absolute"))
    if (id !== undefined) yield* close(id)

    // Trust and earlier sessions go by a workspace's real path. The client is still shown its own.
    const workspace = yield* Effect.promise(() => realpath(cwd).catch(() => cwd))

    const scope = yield* Scope.fork(outer, ExecutionStrategy.sequential)
    return yield* Effect.gen(function* () {
      const runtime = typeof options.runtime === "function" ? yield* options.runtime(workspace) : options.runtime
      if (id !== undefined) yield* runtime.session(id)

      // Paused, since a client expects no work until it sends a prompt.
      const agent = yield* Effect.acquireRelease(
        runtime.agent({ id, definition, params: { cwd: workspace }, paused: true }),
        (agent) => agent.close(),
      )
      const session = yield* attach(agent, { connection, capabilities }, cwd)
      yield* offerServers(agent, mcpServers, cwd)
      sessions.set(agent.id, { ...session, scope })
      return agent.id
    }).pipe(
      Scope.extend(scope),
      Effect.onError((cause) => Scope.close(scope, Exit.failCause(cause))),
    )
  })

  const fork = yield* FiberSet.makeRuntime()
  const handle =
    <Params, A>(handler: (params: Params) => Effect.Effect<A, unknown>) =>
    ({ params }: { readonly params: Params }): Promise<A> =>
      new Promise((resolve, reject) =>
        fork(Effect.suspend(() => handler(params))).addObserver(
          Exit.match({ onSuccess: resolve, onFailure: (cause) => reject(toRequestError(Cause.squash(cause))) }),
        ),
      )

  const steer = Effect.fnUntraced(function* (params: unknown): Effect.fn.Return<{ outcome: string }, unknown> {
    const { sessionId, prompt, _meta } = yield* Effect.mapError(Schema.decodeUnknown(Steering)(params), () =>
      Acp.RequestError.invalidParams(undefined, "a steer takes a sessionId and a prompt, as session/prompt does"),
    )
    const mayStart = _meta?.steering?.idleBehavior !== "promptRequired"
    return { outcome: yield* (yield* find(sessionId)).steer(prompt.map(fromAcp), mayStart) }
  })

  // The SDK tries handlers in this order, so a cancel cannot overtake the prompt that it follows.
  const connection: Acp.AgentConnection = Acp.agent({ name: manifest.name })
    .onRequest("initialize", ({ params }) => {
      capabilities = params.clientCapabilities
      return GREETING
    })
    .onRequest(
      "session/new",
      handle((params) => Effect.map(open(undefined, params), (sessionId) => ({ sessionId }))),
    )
    .onRequest(
      "session/resume",
      handle((params) => Effect.as(open(params.sessionId, params), {})),
    )
    .onRequest(
      "session/load",
      handle((params) =>
        open(params.sessionId, params).pipe(
          Effect.flatMap(find),
          Effect.flatMap(({ sendHistory }) => sendHistory),
        ),
      ),
    )
    .onRequest(
      "session/prompt",
      handle(({ sessionId, prompt }) =>
        find(sessionId).pipe(
          Effect.flatMap((session) => session.prompt(prompt.map(fromAcp))),
          Effect.flatMap(respond),
        ),
      ),
    )
    .onRequest("_session/steering", (params: unknown) => params, handle(steer))
    .onNotification(
      "session/cancel",
      handle(({ sessionId }) => Effect.ignore(Effect.flatMap(find(sessionId), ({ cancel }) => cancel))),
    )
    .onRequest(
      "session/close",
      handle(({ sessionId }) =>
        Effect.zipRight(
          Effect.flatMap(find(sessionId), ({ cancel }) => Effect.ignore(cancel)),
          close(sessionId),
        ),
      ),
    )
    .connect(Acp.ndJsonStream(Writable.toWeb(output), Readable.toWeb(input)))

  yield* Effect.addFinalizer(() => Effect.sync(() => connection.close()))
  yield* Effect.promise(() => connection.closed)
}, Effect.scoped)
