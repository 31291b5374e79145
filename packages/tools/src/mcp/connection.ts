// One connection, from the handshake until its scope ends or the server is lost.
import { isDeepStrictEqual } from "node:util"
import { type CallToolResult, Client } from "@modelcontextprotocol/client"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import manifest from "../../../../package.json" with { type: "json" }
import { caller, type Exchange, type Request } from "./call.ts"
import { Fault, faultOf, timedOut } from "./faults.ts"
import { RESOURCE_TOOLS, type ResourceTool } from "./resources.ts"
import type { Target } from "./target.ts"
import { endSession, openChannel } from "./transports.ts"

/** A server that has completed the handshake. */
export interface Connection {
  readonly instructions: string | undefined
  /** The entries are unchecked, as the SDK would refuse the whole list over one of them. */
  readonly list: Effect.Effect<ReadonlyArray<unknown>, Fault>
  /** Sends the call once. An interruption tells the server to cancel it. */
  readonly call: (request: Request) => Effect.Effect<CallToolResult, Fault>
  /** Why it must not be used again, once that is so. */
  readonly lost: Deferred.Deferred<string>
  readonly close: Effect.Effect<void>
}

const MAX_PAGES = 100

const Page = Schema.standardSchemaV1(
  Schema.Struct({ tools: Schema.Array(Schema.Unknown), nextCursor: Schema.optional(Schema.NullOr(Schema.String)) }),
)

const handshake = Effect.fnUntraced(function* (
  config: Target,
  onListChanged: () => void,
  mode: "legacy" | "auto",
): Effect.fn.Return<Omit<Connection, "close">, Fault, Scope.Scope> {
  const channel = yield* Effect.mapError(
    openChannel(config),
    ({ message }) => new Fault({ kind: "unsent", why: message }),
  )
  const lost = yield* Deferred.make<string>()
  yield* Effect.forkScoped(Effect.interruptible(Effect.intoDeferred(channel.lost, lost)))

  const client = new Client(
    { name: manifest.name, version: manifest.version },
    {
      capabilities: { elicitation: { form: { applyDefaults: true } } },
      versionNegotiation: { mode },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: onListChanged } },
    },
  )
  yield* Effect.addFinalizer(() =>
    Effect.zipRight(endSession(channel), Effect.ignore(Effect.tryPromise(() => client.close()))),
  )

  const whenLost = Effect.flatMap(Deferred.await(lost), (why) => new Fault({ kind: "lost", why }))
  const exchange: Exchange = (timeout, send) =>
    Effect.tryPromise({ try: (signal) => send({ signal, timeout }), catch: (error) => faultOf(error, timeout) }).pipe(
      Effect.raceFirst(whenLost),
      Effect.tapError(({ kind, why }) =>
        kind === "lost" || kind === "unsent" ? Deferred.succeed(lost, why) : Effect.void,
      ),
    )

  const listTools = Effect.gen(function* () {
    const tools: Array<unknown> = []
    let params: { cursor: string } | undefined
    for (let page = 0; page < MAX_PAGES; page++) {
      const { tools: more, nextCursor } = yield* exchange(config.startTimeoutMs, (options) =>
        client.request({ method: "tools/list", params }, Page, options),
      )
      // An empty cursor is a cursor, but some servers give one with the last page, and then that page again.
      tools.push(...more.filter((tool) => params?.cursor !== "" || !tools.some((had) => isDeepStrictEqual(had, tool))))
      if (Predicate.isNullable(nextCursor) || nextCursor === params?.cursor) return tools
      params = { cursor: nextCursor }
    }
    return yield* new Fault({ kind: "unreadable", why: `its list of tools has over ${MAX_PAGES} pages` })
  })

  const list = Effect.gen(function* () {
    const { tools, resources } = client.getServerCapabilities() ?? {}
    const own = tools ? yield* withinStartTimeout(config, listTools) : []
    const isFree = ({ name }: ResourceTool): boolean =>
      !own.some((entry) => Predicate.hasProperty(entry, "name") && entry.name === name)
    return resources ? [...own, ...RESOURCE_TOOLS.filter(isFree)] : own
  })

  const call = caller(config, client, exchange)
  yield* exchange(config.startTimeoutMs, (options) => client.connect(channel.transport, options))
  return {
    instructions: client.getInstructions(),
    list,
    call,
    lost,
  }
})

const withinStartTimeout = <A, R>(
  { startTimeoutMs }: Target,
  effect: Effect.Effect<A, Fault, R>,
): Effect.Effect<A, Fault, R> => {
  const onTimeout = (): Fault => timedOut(startTimeoutMs, "startTimeoutMs")
  return Effect.interruptible(effect).pipe(
    Effect.timeoutFail({ duration: startTimeoutMs, onTimeout }),
    Effect.mapError((fault) => (fault.kind === "silent" ? onTimeout() : fault)),
  )
}

/** Connects until `close` or the end of `parent`. A failure leaves nothing running. */
export const connect = (
  config: Target,
  onListChanged: () => void,
  parent: Scope.Scope,
): Effect.Effect<Connection, Fault> => {
  const attempt = (mode: "legacy" | "auto"): Effect.Effect<Connection, Fault> =>
    Effect.flatMap(Scope.fork(parent, ExecutionStrategy.sequential), (scope) => {
      const close = Effect.uninterruptible(Scope.close(scope, Exit.void))
      return withinStartTimeout(config, Scope.extend(handshake(config, onListChanged, mode), scope)).pipe(
        Effect.map((connection) => ({ ...connection, close })),
        Effect.onError(() => close),
      )
    })

  // The 2025 handshake comes first: nearly all servers know it, and some exit or fall silent at any other opening.
  const wasRefused = ({ kind, status }: Fault): boolean => kind === "refused" || status === 400
  return Effect.catchIf(attempt("legacy"), wasRefused, () => attempt("auto"))
}
