import * as Either from "effect/Either"

/** An exact replacement in a text. */
export interface Edit {
  readonly oldText: string
  readonly newText: string
  readonly all: boolean
}

/** Why an edit does not apply. */
export type Miss =
  | { readonly reason: "absent" }
  | { readonly reason: "ambiguous"; readonly lines: ReadonlyArray<number> }
  | { readonly reason: "oversized" }

const MAX_PLACES = 10
// Millions of short strings cost many times their text, so they are joined as they come.
const MAX_PIECES = 8192

/** Text with each CRLF as LF, which is how the model sees and writes it. */
export const withLf = (text: string): string => text.replaceAll("\r\n", "\n")

/** Applies an edit whose `oldText` is not empty. LF matches CRLF, and each span keeps its own line endings. */
export const replace = (
  text: string,
  edit: Edit,
  maxLength: number,
): Either.Either<{ readonly text: string; readonly count: number }, Miss> => {
  const [flat, oldText, newText] = [withLf(text), withLf(edit.oldText), withLf(edit.newText)]
  if (!flat.includes(oldText)) return Either.left({ reason: "absent" })
  if (!edit.all && flat.indexOf(oldText) !== flat.lastIndexOf(oldText)) {
    return Either.left({ reason: "ambiguous", lines: linesOf(flat, oldText) })
  }

  let count = 0
  for (const _ of gapsBefore(flat, oldText)) count++
  if (text.length + count * (newText.length - oldText.length) > maxLength) return Either.left({ reason: "oversized" })

  const take = reader(text)
  const pieces: Array<string> = []
  let ending = /\r?\n/.exec(text)?.[0] ?? "\n"
  let result = ""
  let end = 0
  for (const length of gapsBefore(flat, oldText)) {
    const [kept, span] = [take(length), take(oldText.length)]
    end += kept.length + span.length
    ending = lastEnding(kept) ?? ending
    pieces.push(kept, withEndings(newText, span.match(/\r?\n/g) ?? [ending]))
    if (pieces.length >= MAX_PIECES) result += pieces.splice(0).join("")
  }
  return Either.right({ text: result + pieces.join("") + text.slice(end), count })
}

/** The length of the text before each match, from the end of the match before it. */
function* gapsBefore(text: string, part: string): Generator<number> {
  for (let end = 0, at = text.indexOf(part); at !== -1; at = text.indexOf(part, end)) {
    yield at - end
    end = at + part.length
  }
}

/** Hands out a text piece by piece, by lengths in which a CRLF counts as one. */
const reader = (text: string): ((length: number) => string) => {
  let end = 0
  return (length) => {
    const start = end
    for (let taken = 0; taken < length; taken++) end += text[end] === "\r" && text[end + 1] === "\n" ? 2 : 1
    return text.slice(start, end)
  }
}

const lastEnding = (text: string): string | undefined => {
  const at = text.lastIndexOf("\n")
  if (at === -1) return undefined
  return text[at - 1] === "\r" ? "\r\n" : "\n"
}

/** Gives the lines of `text` these endings in order, and the last of them to any further lines. */
const withEndings = (text: string, endings: ReadonlyArray<string>): string => {
  let line = 0
  return text.replaceAll("\n", () => endings[Math.min(line++, endings.length - 1)] ?? "\n")
}

/** The lines of the first few matches, overlapping ones included. */
const linesOf = (text: string, part: string): ReadonlyArray<number> => {
  const lines: Array<number> = []
  for (let at = text.indexOf(part); at !== -1 && lines.length < MAX_PLACES; at = text.indexOf(part, at + 1)) {
    lines.push(text.slice(0, at).split("\n").length)
  }
  return [...new Set(lines)]
}
