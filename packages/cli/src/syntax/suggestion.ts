import { distance as editDistance } from "fastest-levenshtein"

/** " Did you mean …?" when a known word is close, and otherwise nothing. */
export const suggestion = (word: string, known: ReadonlyArray<string>): string => {
  const distance = (other: string): number => editDistance(word.slice(0, 40).toLowerCase(), other.toLowerCase())
  const close = known.filter((other) => distance(other) <= 2 || (word.length > 3 && other.startsWith(word)))
  const [closest] = close.toSorted((a, b) => distance(a) - distance(b))
  return closest ? ` Did you mean ${closest}?` : ""
}
