import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { decodeText } from "wakeline/port"
import { type Failure, toFailure, usageError } from "./failure.ts"
import { note } from "./output.ts"

const MEGABYTE = 1024 * 1024
const MAX_PIPED_MEGABYTES = 16
const FIRST_BYTE_SECONDS = 3

/** All of stdin, refused as soon as it passes the limit. */
const readStdin: Effect.Effect<Buffer, Failure> = Effect.gen(function* () {
  const chunks: Array<Buffer> = []
  let size = 0

  yield* Stream.runForEach(Stream.fromAsyncIterable<Buffer, Failure>(process.stdin, toFailure), (chunk) => {
    chunks.push(chunk)
    size += chunk.length
    return size > MAX_PIPED_MEGABYTES * MEGABYTE
      ? usageError(`The input on stdin is over ${MAX_PIPED_MEGABYTES} MB. Save it to a file and name that.`)
      : Effect.void
  })
  return Buffer.concat(chunks)
})

// "readable" also fires when the input ends without a byte.
const firstByte: Effect.Effect<boolean> = Effect.async((resume) => {
  const ready = (): void => resume(Effect.succeed(true))
  process.stdin.once("readable", ready).once("error", ready)
})

/**
 * The text piped to stdin. Callers often leave the pipe open with nothing to say, so unless the text is `required`
 * it must begin soon.
 */
export const pipedText = Effect.fnUntraced(function* (required: boolean): Effect.fn.Return<string, Failure> {
  if (process.stdin.isTTY) return ""

  const patience = Effect.as(Effect.sleep(`${FIRST_BYTE_SECONDS} seconds`), false)
  if (!required && !(yield* Effect.race(firstByte, patience))) {
    yield* note(`Nothing came on stdin in ${FIRST_BYTE_SECONDS} s, so it is left out. "< /dev/null" skips this wait.`)
    return ""
  }
  return decodeText(yield* readStdin)
})
