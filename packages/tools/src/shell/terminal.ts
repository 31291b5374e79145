// Output is written for a terminal. The model needs only what would be left on the screen.
import { stripVTControlCharacters } from "node:util"

const ESCAPE = "\x1b"
const LINE_START = new RegExp(`${ESCAPE}\\[[01]?G`, "g")
const LINES_UP = new RegExp(`${ESCAPE}\\[(\\d*)[AF]`)

/** A text without colours and other control codes, in which a line that was redrawn appears as it was last drawn. */
export const asDisplayed = (output: string): string => {
  if (![ESCAPE, "\r", "\b"].some((control) => output.includes(control))) return output

  const lines: Array<string> = []
  // Text and line counts alternate. A program that moves up draws all below that place again.
  output.split(LINES_UP).forEach((piece, index) => {
    if (index % 2 === 1) {
      lines.length = Math.max(0, lines.length - 1 - Number(piece || 1))
      return
    }
    for (const line of stripVTControlCharacters(piece.replace(LINE_START, "\r")).split("\n")) lines.push(line)
  })
  return lines.map(lastDrawn).join("\n")
}

/** A carriage return at the end is kept, so that a file with CRLF line endings is shown as it is. */
const lastDrawn = (line: string): string => {
  const drawn = line.split("\r").findLast((part) => part !== "") ?? ""
  return withoutErased(drawn) + (line.endsWith("\r") ? "\r" : "")
}

const withoutErased = (line: string): string => {
  if (!line.includes("\b")) return line

  const kept: Array<string> = []
  for (const character of line) {
    if (character === "\b") kept.pop()
    else kept.push(character)
  }
  return kept.join("")
}
