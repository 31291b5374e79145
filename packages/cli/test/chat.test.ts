import { visibleWidth } from "@earendil-works/pi-tui"
import * as fc from "effect/FastCheck"
import { describe, expect, test } from "vitest"
import { drawActivity } from "../src/chat/activity.ts"
import { DRAFT, KEYS, press } from "../src/chat/focus.ts"
import { drawHistory } from "../src/chat/history.ts"
import { emptyView, fold } from "../src/chat/view.ts"
import { styleFor } from "../src/view/style.ts"

const canvas = { width: 80, style: styleFor({}) }
const blocks = (text) => [{ type: "text", text }]
const DELTAS = ["text.delta", "tool.progress", "store.failed"]
const numbered = (events) =>
  events.map((event, at) => ({
    session: "s",
    ...(DELTAS.includes(event.type) ? {} : { seq: at + 1, time: 0 }),
    ...event,
  }))
const viewOf = (...events) => numbered(events.flat()).reduce(fold, emptyView("s"))

const shown = (view, ask) => {
  const moment = { view, ask, status: { working: false }, now: 0 }
  return [...drawHistory(view.past, canvas), ...drawActivity(moment, DRAFT, canvas)].join("\n").trim()
}

const delta = (text) => ({ type: "text.delta", text })
const queued = (id, text, kind = "followup", sender = { kind: "user" }) => ({
  type: "message.queued",
  ...{ id, kind, sender, content: blocks(text) },
})
const said = (id, ...rest) => [queued(id, ...rest), { type: "message.delivered", id }]
const calling = (call, name, input, session = "s") => [
  { type: "model.replied", session, content: [{ type: "call", id: call, name, input }] },
  { type: "tool.started", session, call, name },
]
const finished = (call, name, more) => ({ type: "tool.finished", call, name, content: blocks("ok"), ...more })
const turn = (turn) => ({ type: "turn.started", turn })
const ended = (reason) => ({ type: "turn.ended", reason })

describe("the view", () => {
  test.each(["model.retried", "model.failed", "step.interrupted", "turn.resumed"])(
    "%s discards partial text",
    (type) => {
      const view = viewOf(delta("Half a"), { type, attempt: 1, waitMs: 0, error: "Overloaded" }, delta("Whole"))
      expect(view.partial.text).toBe("Whole")
    },
  )

  test("shows a reply once, and passes over events that it has seen", () => {
    const events = numbered([delta("Hi"), { type: "model.replied", content: blocks("Hi") }])
    expect(shown([...events, events[1]].reduce(fold, emptyView("s")))).toBe("Hi")
  })

  test("keeps the last lines of a call that was stopped, and the last form of a progress bar", () => {
    const output = { type: "tool.progress", call: "1", text: "start\r\n10%\r55%\r" }
    expect(shown(viewOf(calling("1", "bash", { command: "make" }), output, ended("cancelled")))).toBe(
      "● bash make\n  │ start\n  │ 55%\n  └ stopped\n\n! cancelled",
    )
  })

  test("labels a child's work and its changes, and leaves out its text", () => {
    const view = viewOf(
      calling("1", "task", { description: "fix docs" }),
      { type: "child.opened", child: "c", call: "1" },
      { ...delta("noise"), session: "c" },
      calling("1", "edit_file", { path: "a" }, "c"),
      finished("1", "edit_file", { session: "c", details: { diff: "@@ -1 +1 @@\n-x\n+y" } }),
      calling("2", "grep", { pattern: "z" }, "c"),
    )
    expect(shown(view)).toContain(
      "↳ #1 fix docs ● edit_file a\n  └ @@ -1 +1 @@\n    -x\n    +y\n\n● task fix docs\n  ↳ 1 call · ● grep z",
    )
  })

  test("names a child that works on in the background", () => {
    const opened = { type: "child.opened", child: "c", call: "1" }
    const view = viewOf(calling("1", "task", { description: "fix docs" }), opened, finished("1", "task"))
    expect(shown(view)).toContain("↳ #1 fix docs · 0 calls · thinking")
    expect(shown(fold(view, { session: "s", seq: 9, type: "child.closed", child: "c" }))).not.toContain("↳")
  })

  test("keeps the changes that a program makes through its inner calls", () => {
    const inner = (call, name, details) => [
      { type: "inner.started", outer: "1", call, name, input: { path: "a" } },
      finished(call, name, { type: "inner.finished", details }),
    ]
    const view = viewOf(inner("2", "read_file"), inner("3", "edit_file", { diff: "@@\n+y" }))
    expect(shown(view)).toBe("● edit_file a\n  └ @@\n    +y")
  })

  test("says that nothing can be saved until an event is", () => {
    const failure = { type: "store.failed", text: "The disk is full." }
    expect(shown(viewOf(failure))).toContain("The disk is full.")
    expect(shown(viewOf(failure, turn(1)))).toBe("")
  })

  test("shows a warning, and a fallback in the middle of a turn", () => {
    const header = (id) => ({ type: "header.set", model: { id } })
    const warning = { type: "custom", name: "warning", data: { text: "Odd skill" } }
    expect(shown(viewOf(warning, turn(1), header("a"), { type: "model.requested" }, header("b")))).toBe(
      "! Odd skill\n\n! falling back to b",
    )
  })

  test("knows what the user said in the last turn in which they spoke", () => {
    const ending = said("d", "child done", "steer", { kind: "agent" })
    const view = viewOf(turn(1), said("a", "old"), turn(2), said("b", "do"), said("c", "so", "steer"), turn(3), ending)
    expect(view.lastUserTurn).toEqual({ turn: 2, texts: ["do", "so"] })
  })

  test("shows all of what is to be approved", () => {
    const ask = { kind: "approval", tool: "deploy", text: "Run deploy?", input: { note: "", to: "production" } }
    expect(shown(emptyView("s"), ask)).toContain('"to":"production"')

    const command = "echo \x1b]0;hidden\x07"
    expect(shown(emptyView("s"), { ...ask, tool: "bash", text: command, input: { command } })).toContain("hidden")
  })

  test("shows quotes that nest deeper than the width as they were written", () => {
    const text = `${">".repeat(70)} deep`
    expect(shown(viewOf(delta(text)))).toBe(text)
  })

  test("fits any text to any width, with no control character", () => {
    const piece = fc.constantFrom(
      "\x1b[2J",
      "\x9b1A",
      "\r",
      "\t",
      "\n",
      "漢",
      "👩‍💻",
      "é",
      "word ",
      "> ",
      "- ",
      "```",
      "|",
    )
    const property = fc.property(
      fc.array(piece, { size: "medium" }),
      fc.integer({ min: 1, max: 60 }),
      (pieces, width) => {
        const text = pieces.join("")
        const result = finished("1", "bash", { content: blocks(text) })
        const reply = { type: "model.replied", content: blocks(text) }
        const { past } = viewOf(said("a", text), reply, calling("1", "bash", { command: text }), result)

        for (const line of drawHistory(past, { ...canvas, width })) {
          expect(visibleWidth(line)).toBeLessThanOrEqual(width)
          expect(line.replaceAll("\x1b[0m", "")).not.toMatch(/\p{Cc}/u)
        }
      },
    )
    fc.assert(property, { seed: 7, numRuns: 100 })
  })
})

describe("keys", () => {
  const ask = { id: "approval-1", kind: "approval", tool: "bash" }
  const at = (more) => ({ focus: DRAFT, text: "", queue: [], ask: undefined, working: true, ...more })

  test("no keys answer an ask unless one of them goes to it", () => {
    const typing = [...KEYS, "other"].filter((key) => key !== "down" && key !== "shift+tab")
    const strokes = fc.array(fc.tuple(fc.constantFrom(...typing), fc.constantFrom("", "y", "yes")))
    const property = fc.property(strokes, (pressed) => {
      let focus = DRAFT
      for (const [key, text] of pressed) {
        const reaction = press(key, at({ focus, text, ask, queue: ["m"] }))
        expect(reaction.intent?.do).not.toBe("answer")
        focus = reaction.focus
      }
    })
    fc.assert(property, { seed: 7 })
  })

  test("typing leaves an ask, and an Enter meant for one ask does not reach the next", () => {
    const focus = { on: "ask", id: ask.id, choice: 0 }
    expect(press("other", at({ focus, ask }))).toEqual({ focus: DRAFT, editor: "type" })
    expect(press("enter", at({ focus, ask: { ...ask, id: "approval-2" }, text: "draft" }))).toEqual({ focus: DRAFT })
  })

  test.each([
    [{ text: "hi", working: false }, "followup"],
    [{ text: "hi" }, "steer"],
    [{ text: "hi", working: false, queue: ["parked"] }, "steer"],
    [{ text: "/undo" }, "command"],
    [{ text: " /undo" }, "steer"],
    [{ text: "/usr/bin is full" }, "steer"],
    [{ text: "" }, "wake"],
  ])("Enter in %j is a %s", (situation, intent) => {
    expect(press("enter", at(situation)).intent.do).toBe(intent)
  })
})
