import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, beforeAll, describe, expect, test } from "vitest"
import { createRuntime, type Runtime, type SessionEvent } from "wakeline"
import { fold } from "../../../runtime/src/session/fold.ts"
import { initialState } from "../../../runtime/src/session/state.ts"
import { duration, oneLine, plain } from "../../viewer/derive/format.ts"
import { emptyHistory, type History, record } from "../../viewer/derive/history.ts"
import { carrierOf, indexOfItem } from "../../viewer/derive/items.ts"
import { seqAt, stripOf, windowStart } from "../../viewer/derive/lanes.ts"
import { withFirstPage, withNextPage } from "../../viewer/derive/listing.ts"
import { activityAt, counterpart, inboxAt, requestAt, seek } from "../../viewer/derive/moment.ts"
import { isIncident, rowOf } from "../../viewer/derive/rows.ts"
import { seriesOf, thinned } from "../../viewer/derive/series.ts"
import { treeOf } from "../../viewer/derive/tree.ts"
import { writeStory } from "./story.ts"

const folder = mkdtempSync(join(tmpdir(), "wakeline-viewer-"))
let runtime: Runtime
let story: History

const historyOf = async (id: string) => {
  const history = emptyHistory()
  for await (const event of runtime.events(id, { follow: false })) record(history, event)
  return history
}
const find = (type: SessionEvent["type"], text = "") =>
  story.events.find((event) => event.type === type && JSON.stringify(event).includes(text))
const buildRun = () => story.runs.find(({ start }) => story.calls.get(start.call)?.input.command === "npm run build")

beforeAll(async () => {
  await writeStory(join(folder, "story.db"))
  runtime = await createRuntime({ db: join(folder, "story.db") })
  story = await historyOf("fix-checkout")
})

afterAll(async () => {
  await runtime.close()
  rmSync(folder, { recursive: true })
})

describe("a moment", () => {
  test("has, at every event, the inbox that the runtime had", () => {
    let state = initialState
    for (const event of story.events) {
      state = fold(state, event)
      const inbox = inboxAt(story, event.seq).map(({ start, content }) => [start.id, content])
      expect(inbox).toEqual(state.inbox.map(({ id, content }) => [id, content]))
    }
  })

  test("shows a waiting message as it read then, before and after an edit", () => {
    const { seq } = find("message.edited")
    expect(plain(inboxAt(story, seq - 1)[0].content)).toBe("Then deploy it")
    expect(plain(inboxAt(story, seq)[0].content)).toBe("Then deploy it to staging")
  })

  test("numbers requests as the runtime does, with a summary counted and a retry not", async () => {
    const bodyAt = (seq: number) => runtime.request("fix-checkout", requestAt(story, seq).n)
    const delivery = counterpart(story, find("message.queued", "lockfile").seq)

    expect(requestAt(story, 1)).toBeUndefined()
    expect(await bodyAt(delivery.seq - 1)).not.toContain("lockfile")
    expect(await bodyAt(delivery.seq + 1)).toContain("lockfile")
    expect(await bodyAt(find("compaction.started").seq)).toContain("<summarize>")
    await expect(runtime.request("fix-checkout", story.requests.length + 1)).rejects.toThrow("has no request")
  })

  test("says what the agent was doing", () => {
    const during = (type) => activityAt(story, find(type).seq)
    expect(during("session.created")).toBe("idle")
    expect(during("model.retried")).toBe("asking the model")
    expect(during("message.edited")).toBe("running tools")
    expect(during("compaction.started")).toBe("compacting")
    expect(during("ask.opened")).toBe("waiting for an answer")
  })

  test("of a fork has nothing open that its source had open", async () => {
    for (const { seq } of [find("message.edited"), find("ask.opened"), find("child.opened"), find("model.retried")]) {
      const fork = await historyOf((await runtime.fork("fix-checkout", { at: seq })).id)
      expect([...fork.open.keys()]).toEqual([])
    }
  })
})

describe("the timeline", () => {
  test("ties a message's arrival to its delivery", () => {
    const arrival = find("message.queued", "lockfile")
    const delivery = counterpart(story, arrival.seq)

    expect(rowOf(story, arrival)).toMatchObject({ label: "steer", text: "Leave the lockfile alone" })
    expect(rowOf(story, arrival).note).toMatch(`delivered at #${delivery.seq} after`)
    expect(rowOf(story, delivery).note).toBe(`arrived at #${arrival.seq}`)
  })

  test("shows a tool that a close cut short as lost", () => {
    expect(rowOf(story, buildRun().start)).toMatchObject({ text: "npm run build", note: "lost" })
  })

  test("leads from one incident to the next, and stops at the last", () => {
    const next = (seq: number) => seek(story, seq, 1, (event) => isIncident(story, event))
    const visited = []
    for (let seq = 1; next(seq) !== seq; seq = next(seq)) visited.push(story.events[next(seq) - 1].type)
    expect(visited).toEqual(["model.retried", "turn.resumed", "tool.finished", "compaction.finished", "ask.opened"])
  })

  test("shows the calls that a tool makes, and ends them with it at the latest", () => {
    const history = [
      { type: "tool.started", call: "outer", name: "run_code" },
      { type: "inner.started", outer: "outer", call: "first", name: "grep", input: { pattern: "total" } },
      { type: "inner.finished", outer: "outer", call: "first", name: "grep", content: [], isError: false },
      { type: "inner.started", outer: "outer", call: "second", name: "bash", input: {} },
      { type: "tool.finished", call: "outer", name: "run_code", content: [], isError: true },
    ]
      .map((event, index) => ({ ...event, seq: index + 1, time: 0 }))
      .reduce(record, emptyHistory())

    expect(history.runs.map(({ end }) => end.seq)).toEqual([5, 3, 5])
    expect(rowOf(history, history.events[1])).toMatchObject({ label: "· grep", text: "total" })
    expect(counterpart(history, 5).seq).toBe(1)
  })

  test("ignores an event that it has had", () => {
    const twice = story.events.flatMap((event) => [event, event]).reduce(record, emptyHistory())
    expect(twice).toEqual(story)
  })

  test("keeps a line short and whole, and a duration from being negative", () => {
    expect(oneLine(`\r\n a\n\tb${"😀".repeat(500)}`)).toMatch(/^a b😀{140,150}.?$/u)
    expect([-5, 999, 1500, 59_000, 180_000].map(duration)).toEqual(["0 ms", "999 ms", "1.5 s", "59 s", "3 min"])
  })
})

describe("the strip", () => {
  test("gives parallel calls a track each, and marks the retry, the recovery and the compaction", () => {
    const { lanes, marks } = stripOf(story, 1)
    const tools = lanes.find(({ name }) => name === "Tools")
    expect(tools.bars.filter(({ label }) => label === "task").map(({ track }) => track)).toEqual([0, 1])
    expect(tools.bars.find(({ seq }) => seq === buildRun().start.seq).tone).toBe("error")
    expect(marks.map(({ label }) => label)).toEqual(["retry", "recovered", "compacted"])
  })

  test("finds each event at its place, also when the clock ran backwards", () => {
    const backwards = story.events.map((event) => ({ ...event, time: 1e6 - event.seq })).reduce(record, emptyHistory())
    for (const strip of [stripOf(story, 5), stripOf(backwards, 5)]) {
      expect(strip.places.map((at) => seqAt(strip, at))).toEqual(story.events.slice(4).map(({ seq }) => seq))
    }
  })

  test("always has the chosen event in its window", () => {
    for (const length of [1, 159, 160, 161, 1000]) {
      const offsets = Array.from({ length }, (_, index) => index + 1 - windowStart(length, index + 1))
      expect(Math.min(...offsets)).toBe(0)
      expect(Math.max(...offsets)).toBeLessThan(160)
    }
  })
})

describe("the chart", () => {
  test("falls after a compaction, and loses its cache", () => {
    const points = seriesOf(story)
    const at = points.findIndex(({ summary }) => summary)
    expect(points[at + 1].context).toBeLessThan(points[at].context)
    expect([points[at].cached > 0, points[at + 1].cached]).toEqual([true, 0])
  })

  test("adds up to the session's cost, with each subagent's at the step that started it", async () => {
    const children = await Promise.all(story.children.map(({ start }) => historyOf(start.child)))
    const points = seriesOf(story)
    expect(points.reduce((sum, { costUsd }) => sum + costUsd, 0)).toBeCloseTo(story.usage.costUsd, 9)
    expect(points.filter(({ delegatedUsd }) => delegatedUsd > 0)).toEqual([
      expect.objectContaining({
        n: 2,
        delegatedUsd: expect.closeTo(children[0].usage.costUsd + children[1].usage.costUsd, 9),
      }),
    ])
  })

  test("keeps a lone cache miss when it is thinned", () => {
    const points = Array.from({ length: 2500 }, (_, n) => ({
      n,
      context: 9000,
      cached: n === 777 ? 0 : 8900,
      costUsd: 0,
      delegatedUsd: 0,
      unpriced: 1,
    }))
    const shown = thinned(points, 100)
    expect(shown).toHaveLength(100)
    expect(shown[31]).toMatchObject({ n: 777, count: 25, unpriced: 25 })
  })
})

describe("the conversation", () => {
  test("links each item to the first request that has its words", async () => {
    const wordsOf = (item) => (item.message?.parts ?? item.result?.content ?? [item])[0].text?.split("\n")[0]
    const items = story.items.filter((item) => ["message", "text"].includes(item.type) || item.name === "bash")
    const carried = items.filter((item) => carrierOf(story, item)?.start.type === "model.requested")
    expect(carried.length).toBeGreaterThan(8)

    for (const item of carried) {
      const { n } = carrierOf(story, item)
      expect(await runtime.request("fix-checkout", n)).toContain(wordsOf(item))
      if (n > 1) expect(await runtime.request("fix-checkout", n - 1)).not.toContain(wordsOf(item))
    }
  })

  test("finds the item of a message's arrival, its edit and a call's result", () => {
    const itemOf = (test) => story.items[indexOfItem(story, story.events.find(test).seq)]
    expect(itemOf(({ kind }) => kind === "steer").message.parts[0].text).toBe("Leave the lockfile alone")
    expect(itemOf(({ type }) => type === "message.edited").message.parts[0].text).toBe("Then deploy it to staging")
    expect(itemOf(({ type, name }) => type === "tool.finished" && name === "edit_file").name).toBe("edit_file")
  })
})

describe("the list of sessions", () => {
  const session = (id, parent = null, created = 0) => ({ id, parent, root: id[0], created })
  const tree = [session("a2", "a", 2), session("a11", "a1"), session("a1", "a", 1), session("a")]
  const outline = (...args) => treeOf(...args).map(({ session, depth }) => `${"-".repeat(depth)}${session.id}`)

  test("unfolds the open tree in its place, or on top if the list does not reach it", () => {
    expect(outline([session("b"), session("a")], tree)).toEqual(["b", "a", "-a1", "--a11", "-a2"])
    expect(outline([session("b")], tree)).toEqual(["a", "-a1", "--a11", "-a2", "b"])
  })

  test("stays a prefix of the server's list, however that changes between refreshes", () => {
    let all = Array.from({ length: 400 }, (_, n) => ({ id: `s${n}`, updated: 400 - n }))
    let listing = withNextPage(withFirstPage(undefined, all.slice(0, 50)), all.slice(50, 100))

    for (const [round, woken] of [[70], [3, 399, 99], [], [...Array(60).keys()].map((n) => n + 200)].entries()) {
      const fresh = woken.map((index) => ({ ...all[index], updated: 1000 + round }))
      all = [...fresh, ...all.filter((_, index) => !woken.includes(index))]
      listing = withFirstPage(listing, all.slice(0, 50))
      expect(listing.sessions).toEqual(all.slice(0, [100, 101, 101, 50][round]))
    }
  })
})
