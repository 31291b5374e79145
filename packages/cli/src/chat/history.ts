// Draws what has happened.
import type { Message } from "wakeline/effect"
import { describeCall, describeResult, paintDiff, type Room } from "../view/calls.ts"
import { describeContent } from "../view/messages.ts"
import { excerpt, oneLine, plain, plainOutput } from "../view/text.ts"
import { abridged } from "./attachments.ts"
import { type Canvas, fit, hangingIndent, type Lines, markdown } from "./lines.ts"
import { SHELL } from "./shell.ts"
import { type Call, type Item, isFromUser } from "./view.ts"

const MESSAGE_LINES = 30
const NOTICE_LINES = 12
const OUTPUT_LINES = 5

/** How much of a call the chat shows. */
export const roomOn = (width: number): Room => ({ width, resultLines: 4, diffLines: 30 })

/** Who sent a message that is not the user's: "files", "agent". */
export const senderOf = ({ sender }: Pick<Message, "sender">): string =>
  oneLine(sender.kind === "extension" ? (sender.name ?? sender.kind) : sender.kind, 30)

/** A call on one line. */
export const callLine = ({ name, input }: Call, { width, style }: Canvas): string =>
  describeCall(name, input, roomOn(width), style)

/** The last lines of a call's output. */
export const outputLines = ({ output }: Call, { style }: Canvas, count: number = OUTPUT_LINES): Lines => {
  const lines = plainOutput(output).split("\n")
  const shown = lines.filter((line) => /\S/.test(line)).slice(-count)
  return shown.map((line) => style.dim(`  │ ${line}`))
}

const drawMessage = (
  message: Pick<Message, "sender" | "content">,
  midTurn: boolean,
  { width, style }: Canvas,
): Lines => {
  const text = describeContent(abridged(message.content))
  if (isFromUser(message)) {
    const shown = excerpt(text, MESSAGE_LINES, Infinity).join("\n")
    return hangingIndent(style.green(midTurn ? "› steer: " : "› "), shown, width, style.bold)
  }

  const [first = "", ...more] = excerpt(text, NOTICE_LINES, width)
  // A command's output was shown when it ran.
  const rest = senderOf(message) === SHELL.name ? [] : more
  const isDiff = rest.some((line) => line.startsWith("@@"))
  const paint = (line: string): string =>
    isDiff && !/^(- \w+:|---|\+\+\+) /.test(line) ? paintDiff(line, style) : style.dim(line)
  return [`${style.yellow(`◆ ${senderOf(message)}:`)} ${first}`, ...rest.map((line) => `  ${paint(line)}`)]
}

const drawItem = (item: Item, canvas: Canvas): Lines => {
  const { width, style } = canvas

  switch (item.kind) {
    case "message":
      return drawMessage(item.message, item.midTurn, canvas)
    case "reply":
      return markdown(item.text, canvas)
    case "thinking":
      return [style.dim(style.italic(oneLine(item.text, width)))]
    case "diff":
      return plain(item.text)
        .trimEnd()
        .split("\n")
        .map((line) => paintDiff(line, style))
    case "call": {
      const heading = (item.by ? style.dim(`↳ ${item.by} `) : "") + callLine(item.call, canvas)
      if (item.result) return [heading, ...describeResult(item.result, roomOn(width), style)]
      return [heading, ...outputLines(item.call, canvas), style.dim(`  └ ${item.call.started ? "stopped" : "not run"}`)]
    }
    case "note": {
      if (item.tone === "info") return hangingIndent("", item.text, width, style.dim)
      const [mark, paint] = item.tone === "error" ? ["✗ ", style.red] : ["! ", style.yellow]
      return hangingIndent(paint(mark), item.text, width, paint)
    }
  }
}

const drawn = new WeakMap<Item, { readonly canvas: Canvas; readonly lines: Lines }>()

/** The history, each item under a blank line. An item is laid out again only when the width changes. */
export const drawHistory = (past: ReadonlyArray<Item>, canvas: Canvas): Lines =>
  past.flatMap((item) => {
    const known = drawn.get(item)
    if (known?.canvas.width === canvas.width && known.canvas.style === canvas.style) return known.lines

    const lines = ["", ...drawItem(item, canvas).map((line) => fit(line, canvas.width))]
    drawn.set(item, { canvas, lines })
    return lines
  })
