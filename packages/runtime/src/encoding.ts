// Text as editors and shells save it. Windows PowerShell, for one, writes redirected output as UTF-16.

/** The encoding that a byte order mark names, or else UTF-8. A stream's first byte alone will do. */
export const sniffEncoding = ([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" => {
  if (first === 0xff && (second ?? 0xfe) === 0xfe) return "utf-16le"
  if (first === 0xfe && (second ?? 0xff) === 0xff) return "utf-16be"
  return "utf-8"
}

/** Bytes as text, without their byte order mark. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder(sniffEncoding(bytes)).decode(bytes)
