/** The first `chars` characters, or one fewer where the cut would split a surrogate pair. */
export const headOf = (text: string, chars: number): string =>
  text.slice(0, (text.codePointAt(chars - 1) ?? 0) > 0xffff ? chars - 1 : chars)

/** A word in quotes, if a shell needs them. */
export const shellQuote = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
