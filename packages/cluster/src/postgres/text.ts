// PostgreSQL's text cannot hold NUL or half a surrogate pair. Names and titles may, so they are stored with JSON's
// escapes, which leave ordinary ones as they are. Bodies are JSON already.

/** Text as it is stored. */
export const escaped = (text: string): string => JSON.stringify(text).slice(1, -1)

/** Stored text as it was given. */
export const unescaped = (stored: string): string => (stored.includes("\\") ? JSON.parse(`"${stored}"`) : stored)

/** The same conversion, for a column that may be null. */
export const orNull = (convert: (text: string) => string, text: string | null): string | null =>
  text === null ? null : convert(text)
