import { describe, expect, test } from "vitest"
import { describeUsage } from "../src/view/figures.ts"
import { Progress } from "../src/view/progress.ts"
import { sessionTable } from "../src/view/sessions.ts"
import { styleFor } from "../src/view/style.ts"
import { clip, plain } from "../src/view/text.ts"
import { Transcript } from "../src/view/transcript.ts"

const style = styleFor({})
const usage = { inputTokens: 200, cacheReadTokens: 1000, cacheWriteTokens: 0, outputTokens: 80, costUsd: 0.0026 }
const blocks = (text) => [{ type: "text", text }]
const numbered = (events) =>
  events.map((event, index) => ({
    session: "s",
    ...(event.type.endsWith(".delta") ? {} : { seq: index + 1, time: new Date(2027, 0, 1, 12).getTime() }),
    ...event,
  }))

const delta = (text) => ({ type: "text.delta", text })
const call = (id, name, input) => ({ type: "call", id, name, input })
const replied = (...content) => ({ type: "model.replied", content, stop: "end", usage })
const started = (call, name) => ({ type: "tool.started", call, name })
const finished = (call, name, text, more = {}) => ({
  type: "tool.finished",
  call,
  name,
  content: blocks(text),
  ...more,
})
const queued = (id, kind, text) => ({
  type: "message.queued",
  id,
  kind,
  content: blocks(text),
  sender: { kind: "user" },
})

describe("text for a terminal", () => {
  test("loses its control sequences and keeps its words", () => {
    expect(plain("\x1b[31mred\x1b[0m\r\n\x1b]0;title\x07tab\t\x9b2J\u202e日本語\b")).toBe("red\ntab\t日本語")
  })

  test("is never clipped inside a character", () => {
    expect(clip("ab😀cd", 4)).toBe("ab…")
  })

  test("has colour only on a terminal, and not with NO_COLOR", () => {
    expect(styleFor({ isTTY: true }, {}).red("x")).toBe("\x1b[31mx\x1b[39m")
    expect(styleFor({ isTTY: true }, { NO_COLOR: "1" }).red("x")).toBe("x")
    expect(styleFor({ isTTY: false }, {}).red("x")).toBe("x")
  })

  test("says when a cost is unknown", () => {
    expect(describeUsage(usage)).toBe("1,200 tokens in (1,000 cached), 80 out, cost $0.0026")
    expect(describeUsage({ ...usage, costUsd: null })).toMatch(/cost unknown$/)
  })
})

describe("progress", () => {
  const shown = (events, depth = 0) => {
    const progress = new Progress(style, 80)
    return numbered(events)
      .map((event) => progress.show(event, depth))
      .join("")
  }

  test("shows streamed text once, and each call with the start of its result", () => {
    const reply = replied(...blocks("Let me look."), call("1", "bash", { command: "seq 9" }))
    const result = finished("1", "bash", "1\n2\n3\n4\n5\n6\n7\n8\n9\n")
    expect(shown([delta("Let me "), delta("look."), reply, started("1", "bash"), result])).toBe(
      "Let me look.\n● bash seq 9\n  └ 1\n    2\n    3\n    … 6 more lines\n",
    )
  })

  test("shows a call that was refused before it started like any other that failed", () => {
    const refusal = finished("1", "write_file", "Read-only.", { isError: true })
    expect(shown([replied(call("1", "write_file", { path: "a" })), refusal])).toBe("● write_file a\n  ✗ Read-only.\n")
  })

  test("indents the calls that a program makes", () => {
    expect(shown([{ type: "inner.started", outer: "1", call: "2", name: "read_file", input: { path: "a" } }])).toBe(
      "  · read_file a\n",
    )
  })

  test("says on a line of its own that nothing can be saved", () => {
    const progress = new Progress(style, 80)
    const heard = [delta("Half a"), { type: "store.failed", text: "The disk is full." }]
    expect(heard.map((event) => progress.show(event, 0)).join("")).toBe(
      "Half a\n! Nothing can be saved, so the agent waits: The disk is full.\n",
    )
  })

  test("lets no control sequence through that is split between deltas", () => {
    expect(shown([delta("a\x1b"), delta("[2Jb")])).not.toContain("\x1b")
  })

  test("says how long it waits before a retry", () => {
    const retried = { type: "model.retried", attempt: 1, error: "Overloaded", waitMs: 2000 }
    expect(shown([delta("Half a"), retried])).toBe("Half a\n! attempt 1 failed, next in 2 s: Overloaded\n")
  })

  test("labels the lines of parallel children", () => {
    const progress = new Progress(style, 80)
    const tasks = replied(call("1", "task", { description: "left" }), call("2", "task", { description: "right" }))
    const opened = (child, call) => ({ type: "child.opened", child, call })
    for (const event of numbered([tasks, opened("a", "1"), opened("b", "2")])) progress.show(event, 0)

    const starts = numbered(["b", "a"].map((session) => ({ ...started("9", "glob"), session })))
    expect(starts.map((event) => progress.show(event, 1)).join("")).toBe(
      "  │ [#2 right] ● glob\n  │ [#1 left] ● glob\n",
    )
  })

  test("shows a child's calls indented, and not its text", () => {
    const reply = replied(...blocks("noise"), call("1", "grep", { pattern: "x" }))
    expect(shown([delta("noise"), reply, started("1", "grep"), finished("1", "grep", "a:1")], 1)).toBe(
      "  │ ● grep x\n  │   └ a:1\n",
    )
  })
})

describe("the transcript", () => {
  const shown = (events, full = false) => {
    const transcript = new Transcript(style, { width: 100, full })
    return numbered(events)
      .map((event) => transcript.show(event))
      .join("")
  }

  test("tells when a message arrived, when it was delivered, what changed and where the process stopped", () => {
    const diff = "--- a.txt\n+++ a.txt\n@@ -1 +1 @@\n-old\n+new\n"
    expect(
      shown([
        { type: "turn.started", turn: 1 },
        replied(...blocks("Editing."), call("1", "edit_file", { path: "a.txt" })),
        started("1", "edit_file"),
        queued("m", "steer", "Hurry"),
        finished("1", "edit_file", "Edited", { details: { diff } }),
        { type: "turn.resumed" },
        { type: "message.delivered", id: "m" },
        { type: "memory.set", space: "files", key: "a.txt" },
        { type: "turn.ended", turn: 1, reason: "failed", error: "No credit", usage },
      ]),
    ).toBe(`
Fri Jan 01 2027
   1 12:00:00  ── turn 1 ──
   2 12:00:00  Editing.
   3 12:00:00  ● edit_file a.txt
   4 12:00:00  › steer from user arrives
                 Hurry
   5 12:00:00  ○ result of edit_file a.txt
                 └ @@ -1 +1 @@
                   -old
                   +new
   6 12:00:00  ! recovered: the process stopped in the middle of this turn, which now goes on
   7 12:00:00  › the steer of event 4 is delivered
   9 12:00:00  ── turn 1 failed ── 0 s, 1,200 tokens in (1,000 cached), 80 out, cost $0.0026
               No credit
`)
  })

  test("shows a call that was refused before it started like any other that failed", () => {
    const refusal = finished("1", "write_file", "Read-only.", { isError: true })
    expect(shown([replied(call("1", "write_file", { path: "a" })), refusal])).toMatch(/● write_file a\n +✗ Read-only/)
  })

  test("counts a summary among the requests, as the request command does", () => {
    const events = [{ type: "model.requested" }, { type: "compaction.started" }, { type: "model.requested" }]
    expect(shown(events).match(/request \d/g)).toEqual(["request 1", "request 2", "request 3"])
  })

  test("cuts a long result unless it is asked for in full", () => {
    const events = [finished("1", "bash", `${"line\n".repeat(99)}LAST`)]
    expect(shown(events)).toContain("… 92 more lines")
    expect(shown(events, true)).toContain("LAST")
  })
})

test("the list of sessions puts children under their parents", () => {
  const info = (id, parent, due = false) => ({ id, parent, due, title: "Fix\nit", seq: 7, updated: 0 })
  expect(sessionTable([info("kid", "a"), info("b", null, true), info("a", null)], 180_000, style)).toBe(
    [
      "SESSION  ACTIVE     EVENTS  WORK  FIRST MESSAGE",
      "b        3 min ago  7       due   Fix it",
      "a        3 min ago  7             Fix it",
      "  kid    3 min ago  7             Fix it\n",
    ].join("\n"),
  )
})
