// The extension. OpenTelemetry is imported only once there is somewhere for spans to go.
import type { Tracer } from "@opentelemetry/api"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Scope from "effect/Scope"
import { type Agent, extension, type PortableExtension, type WakelineError } from "wakeline/effect"
import { warnOnce } from "../warning.ts"
import { capturesContent, destinationOf } from "./settings.ts"

/** How `telemetry` traces. */
export interface TelemetryOptions {
  /** The tracer of a host that has its own OpenTelemetry set-up. Exporting and flushing are then the host's. */
  readonly tracer?: Tracer | undefined
  /** Record messages, arguments and results. By default the standard opt-in variable decides. */
  readonly content?: boolean | undefined
}

/** The tracer that the environment asks for, if any. It is flushed when the scope ends. */
const configuredTracer = Effect.fnUntraced(function* (
  agent: Agent,
): Effect.fn.Return<Tracer | undefined, WakelineError, Scope.Scope> {
  const asked = destinationOf(process.env)
  if (Either.isLeft(asked)) yield* warnOnce(agent, `No traces are exported. ${asked.left}`)
  const destination = Either.getOrUndefined(asked)
  if (destination === undefined) return undefined

  const { exporterFor } = yield* Effect.promise(() => import("./exporter.ts"))
  const { tracer, flush } = exporterFor(destination)
  yield* Effect.addFinalizer(() => flush)
  return tracer
})

/**
 * An extension that traces the turns, model calls and tools of an agent and its descendants with OpenTelemetry.
 * Without a `tracer` it exports over OTLP when the standard `OTEL_*` variables ask, and otherwise does nothing.
 */
export const telemetry = (options: TelemetryOptions = {}): PortableExtension =>
  extension((ctx) =>
    Effect.gen(function* () {
      if (ctx.dryRun) return
      const tracer = options.tracer ?? (yield* configuredTracer(ctx.agent))
      if (tracer === undefined) return

      const { observe } = yield* Effect.promise(() => import("./observe.ts"))
      const tracing = observe(tracer, options.content ?? capturesContent(process.env))
      ctx.descendants(tracing)
      yield* extension(tracing)(ctx)
    }),
  )
