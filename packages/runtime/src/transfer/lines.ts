// The lines of an export, however it arrives.
import { sniffEncoding } from "../encoding.ts"

/** An export as text, as bytes, or in pieces of either that may end anywhere, as a file's stream gives them. */
export type Recording = string | Uint8Array | AsyncIterable<string | Uint8Array>

const SLICE = 64 * 1024

async function* textOf(recording: Recording): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  for await (const piece of typeof recording === "string" || recording instanceof Uint8Array
    ? [recording]
    : recording) {
    if (typeof piece !== "string" && !(piece instanceof Uint8Array)) throw new Error("it must be text or bytes")
    for (let from = 0; from < piece.length; from += SLICE) {
      if (typeof piece === "string") yield piece.slice(from, from + SLICE)
      else {
        decoder ??= new TextDecoder(sniffEncoding(piece))
        yield decoder.decode(piece.subarray(from, from + SLICE), { stream: true })
      }
    }
  }
  if (decoder) yield decoder.decode()
}

/** A few lines at a time, without their ends. */
export async function* linesOf(recording: Recording): AsyncGenerator<ReadonlyArray<string>, void> {
  let unfinished = ""
  let wasReturn = false
  for await (const text of textOf(recording)) {
    if (text === "") continue
    const lines = text.slice(wasReturn && text.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/)
    wasReturn = text.endsWith("\r")
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ""
    yield lines
  }
  yield [unfinished]
}
