// From a request's bytes to checked values.
import * as Effect from "effect/Effect"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { nestsOver } from "../body.ts"
import { describeIssues } from "../problems.ts"
import { invalid, Refusal } from "./refusal.ts"

/** Clients send the whole history by default, files included. */
const MAX_BODY_BYTES = 32 * 1024 * 1024
/** Room for a history that holds the deepest arguments that a call may have. */
const MAX_DEPTH = 200

const tooLarge = (): Refusal =>
  new Refusal({
    kind: "TooLarge",
    message: `The body is over the limit of ${MAX_BODY_BYTES} bytes. Send smaller files, or only the newest message.`,
  })

/** A form on another site cannot set this type, and a script there would need CORS. */
export const requireJson = ({ headers }: Request): Effect.Effect<void, Refusal> =>
  /^application\/json\s*(;|$)/i.test(headers.get("content-type") ?? "")
    ? Effect.void
    : new Refusal({ kind: "UnsupportedMediaType", message: "Send the header Content-Type: application/json." })

/** Stops reading at the limit. */
export const readJson = Effect.fnUntraced(function* ({ body, headers }: Request): Effect.fn.Return<unknown, Refusal> {
  if (Number(headers.get("content-length")) > MAX_BODY_BYTES) return yield* tooLarge()

  const chunks: Array<Uint8Array> = []
  let size = 0
  if (body) {
    const bytes = Stream.fromReadableStream<Uint8Array, Refusal>({
      evaluate: () => body,
      onError: () => invalid("The body was cut off. Send it again."),
      // Cancelling would close the connection before the refusal is sent.
      releaseLockOnEnd: true,
    })
    yield* Stream.runForEach(bytes, (chunk) => {
      chunks.push(chunk)
      size += chunk.length
      return size > MAX_BODY_BYTES ? tooLarge() : Effect.void
    })
  }
  const json = yield* Effect.try({
    try: (): unknown => JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks))),
    catch: (error) => invalid(`The body is not JSON in UTF-8 (${error}).`),
  })
  return nestsOver(json, MAX_DEPTH) ? yield* invalid(`The body nests over ${MAX_DEPTH} levels deep.`) : json
})

/** Checks the body, or the field of it at `path`. */
export const decode = <A, I>(
  schema: Schema.Schema<A, I>,
  value: unknown,
  ...path: ReadonlyArray<string | number>
): Effect.Effect<A, Refusal> =>
  Effect.mapError(Schema.decodeUnknown(schema)(value), (error) => {
    const issues = ParseResult.ArrayFormatter.formatErrorSync(error)
    return invalid(describeIssues(issues.map((issue) => ({ ...issue, path: [...path, ...issue.path] }))))
  })
