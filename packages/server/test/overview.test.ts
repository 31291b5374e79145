// What a page needs in order to drive sessions: lists in pages, an overview, and why a send would go nowhere.
import { expect, onTestFinished, test, vi } from "vitest"
import { subagents } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { deploy, newDatabase, openRuntime, readUntil, start } from "./support.ts"

const SOON = { timeout: 10_000 }

test("a list comes in pages, whatever its ids hold, and marks the root of a session that asks", async () => {
  const { runtime, get, call } = await start()
  for (const id of ["a:1", "b:2"]) await runtime.agent({ id })
  const root = await runtime.agent({ id: "c", definition: "bot", interactive: "tree" })
  const child = await root.spawn({ id: "child" })
  await child.followup("deploy")
  await child.idle()

  const first = await get("/sessions?roots=true&limit=2")
  const rest = await get(`/sessions?roots=true&after=${first[1].updated}:${first[1].id}`)
  expect([...first, ...rest].map(({ id, asking }) => [id, asking])).toEqual([
    ["c", true],
    ["b:2", undefined],
    ["a:1", undefined],
  ])
  expect((await get("/sessions?root=c")).map(({ id }) => id).sort()).toEqual(["c", "child"])
  expect(await get("/sessions?search=PLO")).toMatchObject([{ match: { before: "de", text: "plo", after: "y" } }])
  expect((await call("GET", "/sessions?after=c")).body.message).toContain("UPDATED:ID")
})

test("a search lets other requests in, and stops when its client has gone", async () => {
  const { get, begin } = await start()
  let looks = 0
  const { sent, response } = begin("GET", "/sessions?search=y")
  response.catch(() => {})
  // With this clock no slice has any time, so the search never ends by itself.
  const stuck = vi.spyOn(performance, "now").mockImplementation(() => 1000 * looks++)
  onTestFinished(() => stuck.mockRestore())
  sent.end()
  await expect.poll(() => stuck.mock.calls.length).toBeGreaterThan(200)
  expect(await get("/health")).toEqual({ ok: true })
  sent.destroy()
  const looksInATick = async () => {
    const before = looks
    await new Promise(setImmediate)
    await new Promise(setImmediate)
    return looks - before
  }
  await expect.poll(looksInATick).toBe(0)
})

test("an overview says why this server cannot open a session, whoever holds it", async () => {
  const db = newDatabase()
  const other = await openRuntime(db, { agents: { bot: {}, foreign: {}, broken: {}, unset: {} } })
  const root = await other.agent({ id: "bare" })
  await root.spawn({ id: "child" })
  for (const id of ["bot", "foreign"]) await other.agent({ id, definition: id })
  for (const id of ["broken", "unset"]) await (await other.agent({ id, definition: id })).close()

  let isMended = false
  const fail = () => (isMended ? {} : Promise.reject(new Error("No such folder")))
  const agents = { bot: {}, broken: fail, unset: { use: [async () => void (await fail())] } }
  const { get, post } = await start({ db, runtime: { agents } })
  const why = async (id) => (await get(`/sessions/${id}/overview`)).cannotOpen

  expect(await why("bot")).toBeUndefined()
  expect(await why("bare")).toContain("runtime.agent({ id })")
  expect(await why("child")).toMatch(/subagent.*"bare"/)
  expect(await why("foreign")).toContain('no definition "foreign"')
  for (const id of ["broken", "unset"]) {
    isMended = false
    await post(`/sessions/${id}/followup`, { content: "hi" })
    expect(await why(id)).toContain("No such folder")
    isMended = true
    await post(`/sessions/${id}/followup`, { content: "hi" })
    expect(await why(id)).toBeUndefined()
  }
})

test("a server says whether it creates sessions, and a send can decline to", async () => {
  const { get, post, runtime } = await start()
  expect(await get("/about")).toEqual({})
  for (const kind of ["followup", "steer", "inject"]) {
    const refused = await post(`/sessions/s/${kind}`, { content: "hi", create: false })
    expect(refused).toMatchObject({ status: 404, body: { _tag: "UnknownSession" } })
  }
  expect(await runtime.sessions()).toEqual([])
  await post("/sessions/s/inject", { content: "hi", create: true })
  expect((await post("/sessions/s/inject", { content: "hi", create: false })).status).toBe(200)

  const about = async (options) => (await (await start(options)).get("/about")).cannotCreate
  expect(await about({ definition: undefined })).toContain('"definition"')
  expect(await about({ definition: "misspelt" })).toContain('no definition "misspelt"')
})

/** The root starts a background subagent with the prompt that it is given. That one loops, or asks to deploy. */
const delegating = {
  agents: { bot: { tools: [deploy], use: [subagents()], interactive: "tree" } },
  model: scriptedModel(async ({ messages, step }) => {
    const [first] = JSON.stringify(messages[0]).match(/(start )?(loop|deploy)/)
    if (first.startsWith("start")) {
      return step === 0 ? { calls: [{ name: "task", input: { prompt: first.slice(6), background: true } }] } : "ok"
    }
    if (first === "deploy") return step === 0 ? { calls: [{ name: "deploy" }] } : "shipped"
    await new Promise((resolve) => setTimeout(resolve, 10))
    return { calls: [{ name: `unknown${step}` }] }
  }),
}

for (const holder of ["this server", "another runtime", "nobody"]) {
  const delegated = async (prompt) => {
    const server = await start({ runtime: delegating })
    const owner = holder === "this server" ? server.runtime : await openRuntime(server.db, delegating)
    await (await owner.send("s", "followup", `start ${prompt}`, { definition: "bot" })).result()
    if (prompt === "deploy") await expect.poll(() => owner.asks(), SOON).toHaveLength(1)
    if (holder === "nobody") await owner.close()

    const overview = () => server.get("/sessions/s/overview")
    const report = async () => {
      const stream = await server.events("/sessions/s/events")
      for await (const { event } of stream) if (event.sender?.kind === "agent") return event.content[0].text
    }
    return { ...server, overview, report }
  }

  test(`a looping background subagent held by ${holder} is shown and cancelled, and its parent is told`, async () => {
    const { overview, post, report, events } = await delegated("loop")
    const { subagents, owned } = await overview()
    const state = holder === "nobody" ? "paused" : "running"
    expect(subagents).toEqual([{ id: expect.any(String), parent: "s", title: "loop", state }])
    expect(owned).toBe(holder !== "nobody")

    expect((await post(`/sessions/${subagents[0].id}/cancel`)).status).toBe(204)
    const read = await readUntil(await events(`/sessions/${subagents[0].id}/events`), "turn.ended")
    expect(read.at(-1).event.reason).toBe("cancelled")
    expect(await report()).toMatch(/has ended.*(cancelled|stopped)/s)
    await expect.poll(overview, SOON).toMatchObject({ subagents: [] })
  })

  test.each(["root", "child"])(`the ask of one held by ${holder} is shown, and answered at the %s`, async (where) => {
    const { overview, post, report } = await delegated("deploy")
    await expect.poll(overview, SOON).toMatchObject({ subagents: [{ state: "waiting" }], asks: [{ kind: "approval" }] })
    const [{ id, session }] = (await overview()).asks

    const path = `/sessions/${where === "root" ? "s" : session}/asks/${encodeURIComponent(id)}`
    expect((await post(path, { answer: true })).status).toBe(204)
    expect(await report()).toContain("shipped")
    await expect.poll(overview, SOON).toMatchObject({ subagents: [], asks: [] })
  })
}
