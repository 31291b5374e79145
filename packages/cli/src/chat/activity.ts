// Draws what is happening: the reply so far, running calls, children, todos, the queue and an ask.
import * as Predicate from "effect/Predicate"
import type { Message, OpenAsk, Status } from "wakeline/effect"
import { describeAcp } from "../view/calls.ts"
import { describeStoreFailure } from "../view/incidents.ts"
import { describeContent } from "../view/messages.ts"
import { counted, oneLine } from "../view/text.ts"
import { describeTime } from "../view/time.ts"
import { abridged } from "./attachments.ts"
import { choicesOf, type Focus } from "./focus.ts"
import { callLine, outputLines, roomOn, senderOf } from "./history.ts"
import { type Canvas, hangingIndent, type Lines, markdown } from "./lines.ts"
import { type Call, type Child, isFromUser, type View } from "./view.ts"

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
const ROWS = 6

/** How long each picture of the spinner shows. */
export const FRAME_MS = 100

/** A session at one moment: its view, and what its agent says of itself. */
export interface ChatState {
  readonly view: View
  readonly status: Status
  /** The oldest open ask. */
  readonly ask: OpenAsk | undefined
  readonly now: number
}

/** Whether there is anything for a cancel to end. */
export const isWorking = ({ status, view }: ChatState): boolean => status.working || view.children.length > 0

const paragraph = (lines: Lines): Lines => (lines.length === 0 ? [] : ["", ...lines])

/**
 * A few rows around the one of interest, and a count of the rest. What changes must stay on the screen,
 * because a change above it redraws everything.
 */
const rowsAround = (rows: Lines, interest: number, { style }: Canvas, most: number = ROWS): Lines => {
  if (rows.length <= most + 1) return rows
  const from = Math.max(0, Math.min(interest - 1, rows.length - most))
  return [...rows.slice(from, from + most), style.dim(`  … ${rows.length - most} more`)]
}

const drawPartial = ({ text, thinking }: View["partial"], canvas: Canvas): Lines => {
  const { width, style } = canvas
  const thought = /\S/.test(text)
    ? [oneLine(thinking, width)]
    : hangingIndent("", thinking.slice(-2000).trim(), width).slice(-3)
  const shown = thought.filter(Boolean).map((line) => style.dim(style.italic(line)))
  return [...paragraph(shown), ...paragraph(markdown(text, canvas))]
}

const childLine = (name: string, child: Child, view: View, canvas: Canvas): string => {
  const { style } = canvas
  const call = view.calls.findLast(({ session }) => session === child.session)
  const [reported] = child.report ? describeAcp(child.report, roomOn(canvas.width), style) : []
  const doing = child.incident
    ? style.yellow(oneLine(child.incident, canvas.width))
    : ((call && callLine(call, canvas)) ?? reported?.trim() ?? style.dim("thinking"))
  const count = child.report ? "" : `${counted(child.finishedCalls, "call")} · `
  return `${name} ${style.dim(count)}${doing}`
}

/** Each running call with its child under it, and then the children that work for no such call. */
const drawCalls = (view: View, canvas: Canvas): Lines => {
  const { cyan, dim } = canvas.style
  const running = view.calls.filter(({ session, started }) => started && session === view.session)
  const worksFor = ({ call }: Child, { session, id }: Call): boolean => call?.session === session && call.id === id

  const rows = running.flatMap((call) => [
    callLine(call, canvas),
    ...view.children
      .filter((child) => worksFor(child, call))
      .map((child) => childLine(`  ${cyan("↳")}`, child, view, canvas)),
  ])
  const others = view.children
    .filter((child) => !running.some((call) => worksFor(child, call)))
    .map((child) => childLine(`${cyan("↳")} ${child.label} ${dim("·")}`, child, view, canvas))

  const newest = running.findLast(({ output }) => output !== "")
  const output = newest ? outputLines(newest, canvas) : []
  return [...rowsAround(rows, 0, canvas, 2 * ROWS), ...output, ...rowsAround(others, 0, canvas)]
}

const drawTodos = (todos: View["todos"], canvas: Canvas): Lines => {
  const { width, style } = canvas
  const rows = todos.map(({ content, status }) => {
    const text = oneLine(content, width)
    if (status === "completed") return `  ${style.green("✓")} ${style.dim(text)}`
    return status === "in_progress" ? `  ${style.cyan("▸")} ${style.bold(text)}` : `  ${style.dim("○")} ${text}`
  })
  const next = todos.findIndex(({ status }) => status !== "completed")
  return rowsAround(rows, next < 0 ? todos.length : next, canvas)
}

const drawSpinner = (state: ChatState, { style }: Canvas): Lines => {
  const { view, ask, now } = state
  if (view.storeFailure || ask || !isWorking(state)) return []

  const seconds = view.turn && Math.max(0, Math.floor((now - view.turn.since) / 1000))
  const elapsed = seconds ? ` ${seconds >= 60 ? `${Math.floor(seconds / 60)} min ` : ""}${seconds % 60} s` : ""
  return [`${style.cyan(SPINNER.charAt(Math.floor(now / FRAME_MS) % SPINNER.length))} Working${style.dim(elapsed)}`]
}

const drawQueue = (inbox: ReadonlyArray<Message>, focus: Focus, canvas: Canvas): Lines => {
  const { width, style } = canvas
  const chosen = inbox.findIndex(({ id }) => (focus.on === "queue" || focus.on === "editing") && focus.id === id)
  const rows = inbox.map((message, index) => {
    const label = isFromUser(message) ? message.kind : senderOf(message)
    const when = message.at === undefined ? "" : `at ${describeTime(message.at)}: `
    const text = oneLine(when + describeContent(abridged(message.content)), width)
    return index === chosen
      ? `${style.cyan(`❯ ${label.padEnd(8)}`)} ${style.bold(text)}`
      : `${style.dim(`⋯ ${label.padEnd(8)}`)} ${text}`
  })
  return rowsAround(rows, chosen < 0 ? rows.length : chosen, canvas)
}

/** Dropping a control sequence from what is to be approved would hide the text inside it. */
const escapeControls = (text: string): string =>
  text.replace(/[^\P{Cc}\t\n]|\p{Bidi_Control}/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`)

const drawAsk = (ask: OpenAsk, view: View, focus: Focus, { width, style }: Canvas): Lines => {
  const child = view.children.find(({ session }) => session === ask.session)
  // What is approved is shown whole: in the ask's own words if they quote it, and else as the call's arguments.
  const { command } = ask.input
  const isQuoted = ask.tool === "bash" && Predicate.isString(command) && ask.text.includes(command)
  const input =
    ask.kind === "question" || isQuoted
      ? []
      : hangingIndent("  ", escapeControls(JSON.stringify(ask.input)), width, style.dim)

  const choices = choicesOf(ask)
  const chosen = focus.on === "ask" ? focus.choice : focus.on === "answering" ? choices.length - 1 : -1
  return [
    ...hangingIndent(
      style.yellow("? "),
      `${child ? `${child.label}: ` : ""}${escapeControls(ask.text)}`,
      width,
      style.yellow,
    ),
    ...input,
    ...(ask.expiresAt === undefined ? [] : [style.dim(`  Denied unless approved by ${describeTime(ask.expiresAt)}`)]),
    ...choices.flatMap(({ label }, index) =>
      index === chosen
        ? hangingIndent(style.cyan("  ❯ "), label, width, style.bold)
        : hangingIndent("    ", label, width),
    ),
  ]
}

/** All that stands between the history and the editor. */
export const drawActivity = (state: ChatState, focus: Focus, canvas: Canvas): Lines => {
  const { view, ask } = state
  const { width, style } = canvas
  const failure = view.storeFailure && describeStoreFailure(view.storeFailure)

  return [
    ...drawPartial(view.partial, canvas),
    ...paragraph(drawCalls(view, canvas)),
    ...paragraph([...drawSpinner(state, canvas), ...drawTodos(view.todos, canvas)]),
    ...paragraph(failure ? hangingIndent(style.red("✗ "), failure, width, style.red) : []),
    ...paragraph(ask ? drawAsk(ask, view, focus, canvas) : []),
    "",
    ...drawQueue(view.inbox, focus, canvas),
  ]
}
