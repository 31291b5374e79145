/** The Levenshtein distance: how many characters must be added, removed or replaced. */
const editDistance = (from: string, to: string): number => {
  // `row[at]` is the distance from what has been read of `from` to the first `at` characters of `to`.
  let row = Array.from({ length: to.length + 1 }, (_, at) => at)
  for (const character of from) {
    let [left, diagonal] = [Infinity, Infinity]
    row = row.map((above, at) => {
      left = Math.min(left + 1, above + 1, diagonal + Number(character !== to[at - 1]))
      diagonal = above
      return left
    })
  }
  return row[to.length] ?? 0
}

/** " Did you mean …?" when a known word is close, and otherwise nothing. */
export const suggestion = (word: string, known: ReadonlyArray<string>): string => {
  const distance = (other: string): number => editDistance(word.slice(0, 40).toLowerCase(), other.toLowerCase())
  const close = known.filter((other) => distance(other) <= 2 || (word.length > 3 && other.startsWith(word)))
  const [closest] = close.toSorted((a, b) => distance(a) - distance(b))
  return closest ? ` Did you mean ${closest}?` : ""
}
