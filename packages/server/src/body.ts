// Request bodies. The platform's own reader answers one that is too large by hanging up, which names no cause.
import { isUtf8 } from "node:buffer"
import type { IncomingMessage } from "node:http"
import * as HttpServerRequest from "@effect/platform/HttpServerRequest"
import * as NodeHttpServerRequest from "@effect/platform-node/NodeHttpServerRequest"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import { JsonBody, type Problem } from "./api.ts"

const MAX_DEPTH = 100

const invalid = (message: string): Problem => ({ _tag: "InvalidInput", message })

const read = (source: IncomingMessage, limit: number): Effect.Effect<Buffer, Problem> =>
  Effect.async((resume) => {
    const refuse = (): void =>
      resume(Effect.fail({ _tag: "TooLarge", message: `The body is over the limit of ${limit} bytes. Send less.` }))
    if (Number(source.headers["content-length"]) > limit) return refuse()

    const chunks: Array<Buffer> = []
    let size = 0
    source.on("data", (chunk: Buffer) => {
      size += chunk.length
      if (size <= limit) chunks.push(chunk)
      else refuse()
    })
    source.once("end", () => resume(Effect.succeed(Buffer.concat(chunks))))
    source.once("error", () => resume(Effect.fail(invalid("The body was cut off. Send it again."))))
  })

/** Whether a JSON value has more levels than `depth`. */
export const nestsOver = (value: unknown, depth: number): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((item) => nestsOver(item, depth - 1)))

/** No body reads as `{}`. Any other must be JSON, whatever its type says, since `curl -d` calls everything a form. */
const jsonText = (bytes: Buffer): Either.Either<string, Problem> => {
  if (!isUtf8(bytes)) return Either.left(invalid("The body is not UTF-8. Send JSON in UTF-8, uncompressed."))
  const text = new TextDecoder().decode(bytes).trim() || "{}"

  return Either.try({
    try: (): unknown => JSON.parse(text),
    catch: (error) => invalid(`The body is not JSON (${error}).`),
  }).pipe(
    Either.filterOrLeft(
      (value) => !nestsOver(value, MAX_DEPTH),
      () => invalid(`The body nests over ${MAX_DEPTH} levels deep.`),
    ),
    Either.map(() => text),
  )
}

/** Gives routes a request whose body is JSON of at most `limit` bytes. */
export const jsonBody = (limit: number): Layer.Layer<JsonBody> =>
  Layer.succeed(
    JsonBody,
    Effect.gen(function* () {
      const request = yield* HttpServerRequest.HttpServerRequest
      const body = yield* jsonText(yield* read(NodeHttpServerRequest.toIncomingMessage(request), limit))

      const headers = { "content-type": "application/json" }
      return HttpServerRequest.fromWeb(new Request("http://localhost", { method: request.method, headers, body }))
    }),
  )
