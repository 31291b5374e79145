// The process's way to a collector. It is not registered globally, so it cannot disturb a host's own set-up.
import type { Tracer } from "@opentelemetry/api"
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http"
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto"
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources"
import { BasicTracerProvider, BatchSpanProcessor, type SpanExporter } from "@opentelemetry/sdk-trace-base"
import * as Effect from "effect/Effect"
import type { Destination } from "./settings.ts"

const FLUSH_LIMIT_MS = 2_000

/** A tracer whose spans go to a collector in batches. */
interface Exporter {
  readonly tracer: Tracer
  /** Sends the spans that have ended. It waits only briefly, and not at all for a collector that is failing. */
  readonly flush: Effect.Effect<void>
}

const makeExporter = ({ url, protocol }: Destination): Exporter => {
  const otlp = protocol === "http/json" ? new JsonExporter({ url }) : new ProtobufExporter({ url })

  let isFailing = false
  const fail = (why: string): void => {
    // The rest of a URL may hold a key.
    const text = `Traces are not reaching ${new URL(url).origin}: ${why}. Check the collector and the OTEL_* variables.`
    if (!isFailing) process.emitWarning(text, "Wakeline")
    isFailing = true
  }
  const watched: SpanExporter = {
    export: (spans, done) =>
      otlp.export(spans, (result) => {
        if (result.error) fail(result.error.message || "the request failed")
        else isFailing = false
        done(result)
      }),
    shutdown: () => otlp.shutdown(),
  }

  const batches = new BatchSpanProcessor(watched)
  const resource = defaultResource()
    .merge(resourceFromAttributes({ "service.name": "wakeline" }))
    .merge(detectResources({ detectors: [envDetector] }))

  // One at a time: the SDK drops what exceeds 30 requests, and many agents may close at once.
  const send = Effect.tryPromise(() => batches.forceFlush()).pipe(
    Effect.zipRight(Effect.tryPromise(() => otlp.forceFlush())),
    Effect.ignore,
    Effect.unsafeMakeSemaphore(1).withPermits(1),
  )
  const sendBriefly = Effect.interruptible(send).pipe(
    Effect.timeout(FLUSH_LIMIT_MS),
    Effect.catchTag("TimeoutException", () => Effect.sync(() => fail(`no answer within ${FLUSH_LIMIT_MS} ms`))),
  )

  return {
    tracer: new BasicTracerProvider({ resource, spanProcessors: [batches] }).getTracer("wakeline"),
    flush: Effect.suspend(() => (isFailing ? Effect.asVoid(Effect.forkDaemon(sendBriefly)) : sendBriefly)),
  }
}

// An exporter at rest holds no timer or socket that keeps a process alive, so none is ever shut down.
const exporters = new Map<string, Exporter>()

/** The exporter that all agents with this destination share. */
export const exporterFor = (destination: Destination): Exporter => {
  const key = `${destination.protocol} ${destination.url}`
  const exporter = exporters.get(key) ?? makeExporter(destination)
  exporters.set(key, exporter)
  return exporter
}
