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

  const between = flat.split(oldText)
  const count = between.length - 1
  if (text.length + count * (newText.length - oldText.length) > maxLength) return Either.left({ reason: "oversized" })

  const take = reader(text)
  let ending = /\r?\n/.exec(text)?.[0] ?? "\n"
  let result = ""
  for (const [index, { length }] of between.entries()) {
    const kept = take(length)
    result += kept
    if (index === count) break

    ending = lastEnding(kept) ?? ending
    result += withEndings(newText, take(oldText.length).match(/\r?\n/g) ?? [ending])
  }
  return Either.right({ text: result, count })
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
