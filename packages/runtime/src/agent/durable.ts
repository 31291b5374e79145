// The steps and waits of a durable call. Each is a task of the call, and is logged so that a later run finds it done.
import { hash } from "node:crypto"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Scheduler from "effect/Scheduler"
import * as Schema from "effect/Schema"
import type { Durable } from "../api/tool.ts"
import { checked, checkId, checking, refuseUnknown } from "../check.ts"
import { notEffect4 } from "../effect4.ts"
import { InvalidInput } from "../errors.ts"
import { DURABLE_LIMITS } from "../limits.ts"
import type { Json } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { copyOf, toJson } from "../log/json.ts"
import { openCall } from "../session/calls.ts"
import { brief } from "../session/spill.ts"
import type { Checkpoint } from "../session/state.ts"
import type { Task, TaskSpec } from "../task/task.ts"
import type { LiveAgent } from "./live-agent.ts"
import { awaitEnd } from "./waits.ts"

/** Not `Effect.never`, whose timer would keep the process alive. */
const unsettled: Effect.Effect<never> = Effect.async(() => {})

const Duration = Schema.Finite.pipe(Schema.lessThanOrEqualTo(DURABLE_LIMITS.longestMs))
const WaitOptions = Schema.Struct({ timeoutMs: Schema.optional(Duration), signal: Schema.optional(Schema.String) })

const refuse = (): Effect.Effect<never, InvalidInput> =>
  new InvalidInput({ message: "Only a durable tool can use step, sleep and waitFor. Give the tool `durable: true`." })

/** What a tool that is not durable gets. */
export const notDurable: Durable = { step: refuse, sleep: refuse, waitFor: refuse }

/** A step's idempotency key: the same on each run of that step, and different for any other. */
export const stepKey = (session: string, call: string, name: string): string =>
  hash("sha256", JSON.stringify([session, call, name])).slice(0, 32)

/** The logged value or error of a step or a wait. Its type is whatever the tool says, and is not checked. */
export const outcomeOf = <A>({ value, error }: Pick<Checkpoint, "value" | "error">): Effect.Effect<A, Error> =>
  error === undefined ? Effect.succeed(copyOf(value) as A) : Effect.fail(new Error(error))

/** Gives an earlier run's outcome. Several resolve in the order in which they ended then, so a race keeps its winner. */
export const recall = <A>(point: Checkpoint): Effect.Effect<A, Error> =>
  Effect.async((resume) => {
    if (point.ended) Scheduler.defaultScheduler.scheduleTask(() => resume(outcomeOf<A>(point)), point.ended)
  })

/** A step's value as JSON. Throws `InvalidInput`. */
export const storable = (value: unknown, name: string): Json | undefined =>
  value === undefined ? undefined : toJson(value, `the value of the step "${name}"`, DURABLE_LIMITS.bytesEach)

/** `step`, `sleep` and `waitFor` for one run of a call. */
export const durable = (agent: LiveAgent, task: Task, call: string): Durable => {
  const earlier = new Map(openCall(agent.state, call)?.checkpoints?.map((point) => [point.name, point]))
  const used = new Set<string>()

  const claim = (name: string, kind: Checkpoint["kind"]): Checkpoint | undefined => {
    if (used.has(checkId(name, "name of a step or a wait"))) {
      throw new Error(`The name "${name}" is used twice. Give each step, sleep and wait of a call its own.`)
    }
    if (used.size >= DURABLE_LIMITS.count) {
      throw new Error(`A call may have ${DURABLE_LIMITS.count} steps and waits. Split its work over several calls.`)
    }
    used.add(name)
    const point = earlier.get(name)
    if (point === undefined || point.kind === kind) return point
    throw new Error(`"${name}" was a ${point.kind} in an earlier run of this call. Give the ${kind} another name.`)
  }

  const checkpoint = <A>(
    name: string,
    kind: Checkpoint["kind"],
    body: (own: Task, begun: Checkpoint | undefined) => Effect.Effect<Pick<Checkpoint, "value" | "error">, unknown>,
  ): Effect.Effect<A, unknown> =>
    Effect.flatMap(
      checking(() => claim(name, kind)),
      (point) => {
        if (point?.ended) return recall<A>(point)

        const spec: TaskSpec = { kind: "step", name: `The ${kind} "${name}"`, onWait: (wait) => task.wait(wait) }
        const ifStopped = (): Effect.Effect<never, Error> =>
          agent.isClosed
            ? unsettled
            : Effect.fail(new Error(`The call was stopped, and its ${kind} "${name}" with it.`))
        return Effect.flatMap(
          task.perform(spec, (own) => body(own, point), ifStopped),
          outcomeOf<A>,
        )
      },
    )

  const wait = <A>(name: string, ms: number | undefined, signal: string | undefined): Effect.Effect<A, unknown> =>
    checkpoint<A>(name, signal === undefined ? "sleep" : "wait", (own, begun) => {
      const until = ms === undefined ? undefined : Math.ceil(agent.host.now() + Math.max(ms, 0))
      const due: ReadonlyArray<Draft> = ms !== undefined && ms <= 0 ? [{ type: "wait.due", call, name }] : []
      const begin = begun
        ? Effect.void
        : agent.recordFor(task, { type: "wait.started", call, name, signal, until }, ...due)
      return Effect.flatMap(begin, () => awaitEnd(agent, own, call, name, signal))
    })

  return {
    step: (name, run) =>
      checkpoint(name, "step", () =>
        Effect.suspend(() => notEffect4(run({ key: stepKey(agent.id, call, name) }))).pipe(
          Effect.map((value) => storable(value, name)),
          Effect.matchCause({
            onSuccess: (value) => ({ value }),
            onFailure: (cause) => ({ error: brief(Cause.squash(cause)) }),
          }),
          Effect.tap((outcome) => agent.recordFor(task, { type: "tool.stepped", call, name, ...outcome })),
        ),
      ),
    sleep: (name, ms) =>
      Effect.flatMap(
        checking(() => checked(Duration, ms, "sleep's milliseconds")),
        (ms) => wait<void>(name, ms, undefined),
      ),
    waitFor: <A>(name: string, options = {}) =>
      Effect.flatMap(
        checking(() => {
          const { timeoutMs, signal = name } = checked(WaitOptions, options, "wait's options")
          refuseUnknown(options, WaitOptions, "a wait")
          return { timeoutMs, signal: checkId(signal, "signal's name") }
        }),
        ({ timeoutMs, signal }) => wait<A>(name, timeoutMs, signal),
      ),
  }
}
