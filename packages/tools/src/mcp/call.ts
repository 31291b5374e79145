// One call, from its request to its result: its progress, the forms that it brings, and its time-outs.
import type {
  CallToolResult,
  Client,
  ElicitRequestFormParams,
  ElicitResult,
  Progress,
} from "@modelcontextprotocol/client"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import type { ToolCall } from "wakeline/effect"
import { fillIn } from "./elicitation.ts"
import { type Fault, timedOut } from "./faults.ts"
import type { ResourceTool } from "./resources.ts"
import type { Target } from "./target.ts"

/** A call in the server's own terms. */
export interface Request {
  readonly name: string
  readonly arguments: Record<string, unknown>
  /** The server's schema, from which the SDK learns the arguments that also travel as headers. */
  readonly inputSchema: object
  /** What answers the call, where the tool is not the server's own. */
  readonly resourceTool: ResourceTool | undefined
  readonly onProgress: (progress: Progress) => void
  readonly ask: ToolCall["ask"]
}

/** Sends one request of the SDK's, which may take `timeout` milliseconds. */
export type Exchange = <A>(
  timeout: number,
  send: (options: { readonly signal: AbortSignal; readonly timeout: number }) => Promise<A>,
) => Effect.Effect<A, Fault>

/** Progress and forms from a server, each as the effect that handles it. */
type Activity = Queue.Queue<Effect.Effect<void>>

const CANCELLED: ElicitResult = { action: "cancel" }
// The SDK's own timer cannot be paused for a person.
const LONGEST_TIMER = 2 ** 31 - 1

/** Handles each activity, and fails once the server has taken too long. The time that a person takes does not count. */
const enforceTimeouts = Effect.fnUntraced(function* (
  config: Target,
  activity: Activity,
): Effect.fn.Return<never, Fault> {
  for (let left = config.maxTimeoutMs; ; ) {
    const limit = left < config.timeoutMs ? "maxTimeoutMs" : "timeoutMs"
    const onTimeout = (): Fault => timedOut(config[limit], limit)
    if (left <= 0) return yield* onTimeout()

    const next = Effect.timeoutFail(Queue.take(activity), { duration: Math.min(left, config.timeoutMs), onTimeout })
    const [waited, handle] = yield* Effect.timed(next)
    left -= Duration.toMillis(waited)
    yield* handle
  }
})

/** How to make calls through a client that has yet to connect. */
export const caller = (
  config: Target,
  client: Client,
  exchange: Exchange,
): ((request: Request) => Effect.Effect<CallToolResult, Fault>) => {
  const running = new Set<(form: ElicitRequestFormParams) => Promise<ElicitResult>>()
  // A form does not say which call it is for. It goes through the latest.
  client.setRequestHandler("elicitation/create", ({ params }) => {
    const latest = [...running].at(-1)
    return latest && params.mode !== "url" ? latest(params) : CANCELLED
  })

  return Effect.fnUntraced(function* ({ inputSchema, onProgress, resourceTool, ask, ...params }) {
    const activity = yield* Queue.unbounded<Effect.Effect<void>>()
    const forms: Array<(result: ElicitResult) => void> = []
    const elicit = (form: ElicitRequestFormParams): Promise<ElicitResult> =>
      new Promise((resolve) => {
        forms.push(resolve)
        const filling = fillIn(config.name, form, ask)
        activity.unsafeOffer(Effect.matchCause(filling, { onSuccess: resolve, onFailure: () => resolve(CANCELLED) }))
      })
    running.add(elicit)
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        running.delete(elicit)
        for (const resolve of forms) resolve(CANCELLED)
      }),
    )

    const answer = exchange(
      LONGEST_TIMER,
      (options) =>
        resourceTool?.send(client, params.arguments, options) ??
        client.callTool(params, {
          ...options,
          onprogress: (progress) => {
            onProgress(progress)
            activity.unsafeOffer(Effect.void)
          },
          // Given a definition, the SDK never resends a call. Given no output schema, it never rejects a result.
          toolDefinition: { name: params.name, inputSchema: { ...inputSchema, type: "object" } },
        }),
    )
    return yield* Effect.raceFirst(answer, enforceTimeouts(config, activity))
  }, Effect.scoped)
}
