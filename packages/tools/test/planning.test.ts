import { describe, expect, it } from "vitest"
import { tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { ask, eventsOf, failure, projected, workbench } from "./workbench.ts"

const TODOS = [
  { content: "Read  the\tspec", status: "completed" },
  { content: "Write it", status: "in_progress" },
]

const echo = tool({ name: "echo", description: "", input: { type: "object" }, run: ({ text }) => text })

describe("todo_write and notes", () => {
  it("come back word for word after a compaction, each agent's own, and todos only within their turn", async () => {
    const { agent: parent, call } = await workbench({}, { tools: [echo] })
    const filler = { name: "echo", input: { text: "filler ".repeat(1000) } }
    const plan = [
      { name: "todo_write", input: { todos: TODOS } },
      { name: "notes", input: { action: "write", key: "__proto__", text: " port\n  8080 " } },
    ]
    const replies = [{ calls: [...plan, filler] }, "summary", "done", { calls: [filler] }, "summary", "done"]
    await call("notes", { action: "write", key: "theirs", text: "PARENT" })
    const agent = await parent.spawn({ model: scriptedModel(() => replies.shift()) })
    const compactions = []
    agent.ctx.hook({ afterTool: ({ name }) => void (name === "echo" && compactions.push(agent.compact())) })

    for (const text of ["first", "second"]) await (await agent.followup(text)).result()
    const written = (await eventsOf(agent)).find(({ type }) => type === "tool.finished")

    expect(await Promise.all(compactions)).toEqual([true, true])
    expect(written).toMatchObject({ content: [{ text: "1 of 2 completed." }], details: { todos: TODOS } })
    expect(await projected(agent, "todos")).toEqual([
      expect.stringContaining("- [completed] Read  the\tspec\n- [in_progress] Write it"),
    ])
    expect(await projected(agent, "notes")).toEqual(
      Array(2).fill('Your notes:\n<note key="__proto__">\n port\n  8080 \n</note>'),
    )
    expect(await projected(parent, "notes")).toEqual([])
  })

  it("notes can be read, replaced and removed, and one that is too long changes nothing", async () => {
    const { call } = await workbench()
    const notes = (action, key, text) => call("notes", { action, key, text })
    await notes("write", "a", "first")
    await notes("write", "a", "second")

    expect(await notes("write", "a", "x".repeat(40_000))).toMatchObject(failure(/the limit is 40000/))
    expect(await notes("write", "a")).toMatchObject(failure(/both key and text/))
    expect(await notes("read", "b")).toMatchObject(failure(/Use one of: a/))
    expect((await notes("read", "a")).text).toBe("second")
    await notes("write", "a", "")
    expect((await notes("read")).text).toBe("(no notes)")
  })
})

describe("read_output", () => {
  it("gives all of a cut result in pages that never split a character", async () => {
    const text = `a${"😀".repeat(40_000)}z`
    const { call } = await workbench({}, { tools: [echo], maxOutputChars: 1000 })
    const { call: id } = await call("echo", { text })

    const pages = []
    for (let offset = 0; !Number.isNaN(offset); ) {
      const [page, note] = (await call("read_output", { id, offset, limit: 1e9 })).text.split("\n")
      pages.push(page)
      offset = Number(note?.match(/offset (\d+)/)[1])
    }
    expect(pages.map(({ length }) => length)).toEqual([49_999, 30_003])
    expect(pages.join("")).toBe(text)
    expect((await call("read_output", { id, offset: 2, limit: 1 })).text).toMatch(/^😀\n.*offset 3/u)
    expect(await call("read_output", { id, offset: 1e6 })).toMatchObject(failure(/has 80002 characters/))
    expect(await call("read_output", { id: "nothing" })).toMatchObject(failure(/No result has the id/))
  })

  it("gives a forked child the results that it began with, and no other child", async () => {
    const { agent, call } = await workbench({}, { tools: [echo], maxOutputChars: 1000 })
    const { call: id } = await call("echo", { text: `${"a".repeat(2000)}b${"a".repeat(2000)}` })
    const input = { id, offset: 2000, limit: 1 }

    expect((await call("read_output", input, await agent.spawn({ fork: true }))).text).toMatch(/^b\n/)
    expect(await call("read_output", input, await agent.spawn())).toMatchObject(failure(/No result has the id/))
  })
})

describe("ask_user", () => {
  it("waits for the answer across a restart, and is refused to a child", async () => {
    const { agent, open, call } = await workbench()
    const input = { question: "Which port?", options: ["80", "8080"] }
    expect(await call("ask_user", input, await agent.spawn())).toMatchObject(failure(/DELEGATED_CALLER/))

    await ask(agent, [{ name: "ask_user", input }])
    await agent.idle()
    await agent.close()
    const reopened = await open()
    const [question] = await reopened.asks()
    expect(question).toMatchObject({ kind: "question", text: "Which port?", options: ["80", "8080"] })

    await reopened.answer(question.id, "3000")
    await reopened.idle()
    expect(await reopened.output(question.call)).toBe("3000")
  })
})
