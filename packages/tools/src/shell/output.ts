import { asDisplayed } from "./terminal.ts"

/** A command's output in bounded memory, as a terminal would show it: all of it, or else its head and its tail. */
export interface Output {
  readonly append: (text: string) => void
  readonly text: () => string
}

/** Makes an empty `Output`. By default it keeps just under 10 MB of ASCII, which is what the database stores. */
export const makeOutput = (headChars = 7_400_000, tailChars = 2_500_000): Output => {
  let head = ""
  let tail = ""
  let total = 0

  return {
    append: (text) => {
      const room = headChars - head.length
      total += text.length
      head += text.slice(0, room)
      tail += text.slice(room)
      // Cutting copies the tail, so it is done seldom.
      if (tail.length > 2 * tailChars) tail = tail.slice(-tailChars)
    },
    text: () => {
      if (total <= headChars + tailChars) return asDisplayed(head + tail)

      const first = head.replace(/[\ud800-\udbff]$/, "")
      const last = tail.slice(-tailChars).replace(/^[\udc00-\udfff]/, "")
      const gap = `[${total - first.length - last.length} characters were not kept]`
      return [asDisplayed(first), gap, asDisplayed(last)].join("\n")
    },
  }
}
