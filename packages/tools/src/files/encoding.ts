import { isUtf8 } from "node:buffer"
import { sniffEncoding } from "wakeline/port"

/** A way to save text. Encoding what was decoded gives back the very same bytes. */
export interface Encoding {
  readonly name: "UTF-8" | "UTF-16" | "Latin-1"
  /** `undefined` when the text has a character that the encoding lacks. */
  readonly encode: (text: string) => Buffer | undefined
}

/** A file's text without its byte order mark, and how to save it as it was found. */
export interface TextFile {
  readonly text: string
  readonly encoding: Encoding
}

const BOM = "\uFEFF"
const REPLACEMENT_CHARACTER = 0xfffd
const SNIFFED_BYTES = 8192

// A byte that is not valid UTF-8 travels as a lone surrogate, which valid UTF-8 never decodes to.
const STRAY_BASE = 0xdc00
const STRAYS = /([\udc80-\udcff]+)/u

/** Reads bytes as text in the encoding that they seem to have. `undefined` for a binary file. */
export const decode = (bytes: Buffer): TextFile | undefined => {
  // The mark of UTF-32 begins like that of UTF-16, and goes on with two zeros.
  const marked = bytes.length % 2 === 0 && bytes.toString("hex", 2, 4) !== "0000" && sniffEncoding(bytes)
  // `TextDecoder` would replace a lone surrogate, which must be saved as it was found.
  if (marked === "utf-16le") return unmark(bytes.toString("utf16le"), "UTF-16", toUtf16le)
  if (marked === "utf-16be") return unmark(Buffer.from(bytes).swap16().toString("utf16le"), "UTF-16", toUtf16be)

  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return undefined
  if (isUtf8(bytes)) return unmark(bytes.toString(), "UTF-8", toUtf8)
  if (bytes.includes(0)) return undefined

  const latin1 = bytes.toString("latin1")
  return isMostlyUtf8(bytes)
    ? unmark(latin1.replace(/[\x80-\xff]+/g, fromUtf8), "UTF-8", toUtf8)
    : unmark(latin1, "Latin-1", toLatin1)
}

const unmark = (text: string, name: Encoding["name"], encode: Encoding["encode"]): TextFile =>
  text.startsWith(BOM)
    ? { text: text.slice(1), encoding: { name, encode: (next) => encode(BOM + next) } }
    : { text, encoding: { name, encode } }

/** Whether there are no fewer valid characters beyond ASCII than invalid ones. */
const isMostlyUtf8 = (bytes: Buffer): boolean => {
  const text = bytes.toString()
  let lead = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code > 0x7f) lead += code === REPLACEMENT_CHARACTER ? -1 : 1
  }
  return text.startsWith(BOM) || lead >= 0
}

const fromUtf8 = (run: string): string => {
  const bytes = Buffer.from(run, "latin1")
  return isUtf8(bytes)
    ? bytes.toString()
    : run.replace(/./g, (byte) => String.fromCharCode(STRAY_BASE + byte.charCodeAt(0)))
}

// Node's Latin-1 keeps the low byte of each character, which for a stray is the byte that it stands for.
const toUtf8 = (text: string): Buffer =>
  Buffer.concat(text.split(STRAYS).map((part, index) => Buffer.from(part, index % 2 === 0 ? "utf8" : "latin1")))

const toUtf16le = (text: string): Buffer => Buffer.from(text, "utf16le")

const toUtf16be = (text: string): Buffer => toUtf16le(text).swap16()

const toLatin1 = (text: string): Buffer | undefined =>
  /[\u0100-\uffff]/.test(text) ? undefined : Buffer.from(text, "latin1")
