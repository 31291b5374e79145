// What the standard OTEL_* variables ask for. The SDK reads the rest of them itself: headers, sampling, limits.
import * as Either from "effect/Either"

const PROTOCOLS = ["http/protobuf", "http/json"] as const
const STANDARD_ENDPOINT = "http://localhost:4318"

/** Where spans go, and in which encoding. */
export interface Destination {
  readonly url: string
  readonly protocol: (typeof PROTOCOLS)[number]
}

const setting = (env: NodeJS.ProcessEnv, name: string): string | undefined => env[name]?.trim() || undefined

const word = (env: NodeJS.ProcessEnv, name: string): string | undefined => setting(env, name)?.toLowerCase()

/** The variable for traces if it is set, else the one for all signals. */
const nameOf = (env: NodeJS.ProcessEnv, suffix: string): string => {
  const forTraces = `OTEL_EXPORTER_OTLP_TRACES_${suffix}`
  return setting(env, forTraces) === undefined ? `OTEL_EXPORTER_OTLP_${suffix}` : forTraces
}

const isHttpUrl = (text: string): boolean => URL.canParse(text) && /^https?:$/.test(new URL(text).protocol)

/** The destination, nothing when no export is asked for, or why the one that is asked for cannot be had. */
export const destinationOf = (env: NodeJS.ProcessEnv): Either.Either<Destination | undefined, string> => {
  const endpointName = nameOf(env, "ENDPOINT")
  const endpoint = setting(env, endpointName)
  const exporters = word(env, "OTEL_TRACES_EXPORTER") ?? (endpoint === undefined ? "none" : "otlp")
  if (word(env, "OTEL_SDK_DISABLED") === "true" || exporters === "none") return Either.right(undefined)
  if (!exporters.split(/\s*,\s*/).includes("otlp")) {
    return Either.left(
      `OTEL_TRACES_EXPORTER is "${exporters}", and wakeline has only "otlp". Set it to that or "none".`,
    )
  }

  const protocolName = nameOf(env, "PROTOCOL")
  const asked = word(env, protocolName) ?? "http/protobuf"
  const protocol = PROTOCOLS.find((known) => known === asked)
  if (protocol === undefined) {
    const remedy = `Set it to ${PROTOCOLS.join(" or ")}, and the endpoint to the collector's HTTP port (usually 4318).`
    return Either.left(`${protocolName} is "${asked}", which wakeline does not speak. ${remedy}`)
  }

  // Given a bad endpoint, the SDK would silently send the spans and the headers to its default one.
  const base = endpoint ?? STANDARD_ENDPOINT
  if (!isHttpUrl(base)) return Either.left(`${endpointName} must be a URL that begins with https:// or http://.`)

  const url = new URL(base)
  if (!endpointName.includes("TRACES")) url.pathname = url.pathname.replace(/\/*$/, "/v1/traces")
  return Either.right({ url: url.href, protocol })
}

/** Whether the standard opt-in puts messages, arguments and results on spans. */
export const capturesContent = (env: NodeJS.ProcessEnv): boolean =>
  /^(true|span_only|span_and_event)$/.test(word(env, "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT") ?? "")
