// A server across its connections: one that is lost is replaced when it is next needed.
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ToolResult } from "wakeline/effect"
import { ToolError } from "../tool-error.ts"
import type { Request } from "./call.ts"
import { type Connection, connect } from "./connection.ts"
import { explain, Fault } from "./faults.ts"
import { showResult } from "./result.ts"
import type { Target } from "./target.ts"

/** A server that has started. */
export interface Server {
  readonly config: Target
  readonly instructions: string | undefined
  /** The tools, if they may have changed since this last gave them. */
  readonly changedTools: Effect.Effect<ReadonlyArray<unknown> | undefined, Fault>
  readonly call: (request: Request) => Effect.Effect<ToolResult, ToolError>
}

const RECONNECTED = "[The server was connected anew for this call, so it may have forgotten earlier ones.]"

/** Starts a server, which ends with the scope. `onLost` hears why, each time that it is lost. */
export const startServer = Effect.fnUntraced(function* (
  config: Target,
  onLost: (why: string) => Effect.Effect<void>,
): Effect.fn.Return<Server, Fault, Scope.Scope> {
  const scope = yield* Effect.scope
  let isListStale = true
  let isSuspect = false
  const markStale = (): void => {
    isListStale = true
  }

  const closeWhenLost = ({ lost, close }: Connection): Effect.Effect<void> =>
    Effect.flatMap(Deferred.await(lost), (why) => Effect.zipRight(onLost(why), close))
  const open = Effect.tap(connect(config, markStale, scope), (connection) =>
    Effect.forkIn(Effect.interruptible(closeWhenLost(connection)), scope),
  )
  let current = yield* open

  // A server that let a call time out may be hung. Its list shows whether it still answers anything.
  const examine = Effect.suspend(() => {
    const { list, lost } = current
    isSuspect = false
    return Effect.catchAll(list, ({ why }) => Deferred.succeed(lost, why))
  })

  const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)
  const alive = Effect.gen(function* () {
    if (isSuspect) yield* examine
    if (!(yield* Deferred.isDone(current.lost))) return { connection: current, isNew: false }

    yield* current.close
    current = yield* Effect.mapError(open, ({ why }) => new Fault({ kind: "unsent", why }))
    markStale()
    return { connection: current, isNew: true }
  }).pipe(oneAtATime)

  const call = Effect.fnUntraced(
    function* (request: Request): Effect.fn.Return<ToolResult, Fault> {
      const { connection, isNew } = yield* alive
      const { content, isError } = showResult(yield* connection.call(request))
      const shown = content.map((block) =>
        block.type === "text" ? { ...block, text: config.redact(block.text) } : block,
      )
      return { content: isNew ? [...shown, { type: "text", text: RECONNECTED }] : shown, isError }
    },
    Effect.mapError((fault) => {
      isSuspect ||= fault.kind === "silent"
      return new ToolError(config.redact(explain(config.name, fault)))
    }),
  )

  const changedTools = Effect.gen(function* () {
    if (!isListStale || (yield* Deferred.isDone(current.lost))) return undefined
    isListStale = false
    return yield* Effect.onInterrupt(current.list, () => Effect.sync(markStale))
  })

  return { config, instructions: current.instructions, changedTools, call }
})
