import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { expect, test, vi } from "vitest"
import { makeRuntime } from "../src/effect.ts"
import { scriptedModel } from "../src/model/scripted.ts"
import { anyProcess } from "./any-process.ts"
import { ask, calls, gate, logOf, open, simpleTool, tempPath } from "./support.ts"

/** A runtime that runs the definition `shop`, and one on the same file that has no definition and no model. */
const shop = async (script, options = {}) => {
  const db = tempPath()
  const requests = []
  const model = scriptedModel((request) => script[requests.push(JSON.stringify(request.messages)) - 1] ?? "done")
  const paid = vi.fn(() => "paid")
  const agents = { shop: { tools: [simpleTool("refund", paid, { approval: true })], ...options } }
  const start = () => open({ db, model, agents })
  return { start, owner: await start(), staff: await open({ db }), paid, requests }
}
const ann = { definition: "shop", user: "ann" }
const waiting = async (owner) => {
  const agent = await owner.agent({ id: "s", ...ann })
  await agent.followup("go", { id: "m" })
  await agent.idle()
  return agent
}

test("a session's user reaches its children and forks, and no other user can name it", async () => {
  const { owner, staff } = await shop([])
  const agent = await owner.agent({ id: "s", ...ann })
  await agent.spawn({ id: "child" })
  await owner.fork("s", { as: "fork" })
  await owner.agent({ id: "nobody's" })
  expect((await staff.sessions({ user: "ann" })).map(({ id }) => id).sort()).toEqual(["child", "fork", "s"])

  const bob = { user: "bob" }
  for (const attempt of [
    () => owner.send("s", "followup", "hi", bob),
    () => owner.send("child", "followup", "hi", bob),
    () => staff.send("s", "followup", "hi", bob),
    () => owner.using("fork", () => {}, bob),
    () => owner.agent({ id: "s", ...bob }),
  ]) {
    await expect(attempt()).rejects.toThrow(/belongs to another user/)
  }
  await expect(owner.send("nobody's", "followup", "hi", bob)).rejects.toThrow(/created with no user/)
  await expect(staff.sessions({ limit: -1 })).rejects.toMatchObject({ _tag: "InvalidInput" })
})

test("memory is read without opening the session", async () => {
  const { owner, staff } = await shop([])
  await (await owner.agent({ id: "s" })).ctx.memory("cart").set({ socks: 2 })
  expect([await staff.memory("s", "cart"), await staff.memory("s", "other")]).toEqual([{ socks: 2 }, {}])
})

test("an agent's own answer logs who gave it and why", async () => {
  const { owner } = await shop([calls("refund")])
  await waiting(owner)
  const agent = await owner.agent({ id: "s" })
  await agent.answer((await agent.asks())[0].id, false, { by: "bob", reason: "too late" })
  expect(await logOf(owner, "s", "ask.answered")).toMatchObject([{ by: "bob", reason: "too late" }])
})

test.each(["held", "closed"])("of two answers to a %s session one is logged, and its reason is told", async (how) => {
  const { owner, staff, start, paid, requests } = await shop([calls("refund")])
  await waiting(owner)
  if (how === "closed") await owner.close()
  const [{ id }] = await staff.asks({ user: "ann" })
  await expect(staff.answer("s", id, "yes")).rejects.toThrow(/is an approval/)

  const deny = (by) => staff.answer("s", id, false, { by, reason: "too late" })
  expect(await Promise.all([deny("first"), deny("second")])).toEqual([true, false])
  expect(await logOf(staff, "s", "ask.answered")).toMatchObject([{ by: "first", reason: "too late" }])
  expect(await staff.asks()).toEqual([])

  if (how === "closed") {
    expect(await staff.sessions({ due: true })).toMatchObject([{ id: "s" }])
    await (await start()).agent({ id: "s" })
  }
  expect((await staff.result("s", "m")).reason).toBe("completed")
  expect(requests[1]).toContain("too late")
  expect(paid).not.toHaveBeenCalled()
  await staff.replay("s")
})

test("an answer opens an unloaded session in a runtime that has its definition", async () => {
  const { owner, start, paid } = await shop([calls("refund")])
  await (await waiting(owner)).close()
  const other = await start()
  expect(await other.answer("s", (await other.asks())[0].id, true)).toBe(true)
  expect((await other.result("s", "m")).reason).toBe("completed")
  expect(paid).toHaveBeenCalledOnce()
})

test.each(["held", "closed"])("a withdrawal and a cancel of a %s session come after earlier sends", async (how) => {
  const { owner, staff } = await shop([calls("refund")])
  await waiting(owner)
  if (how === "closed") await owner.close()
  await staff.send("s", "followup", "never", { id: "late" })
  expect([await staff.withdraw("s", "late"), await staff.withdraw("s", "late")]).toEqual([true, false])
  await staff.send("s", "followup", "parked")
  await staff.cancel("s")
  expect((await staff.result("s", "m")).reason).toBe("cancelled")
  expect((await staff.result("s", "late")).reason).toBe("withdrawn")
  expect((await staff.inspect("s")).status).toMatchObject({ state: "parked", pending: 1 })
  expect(await staff.sessions({ due: true })).toEqual([])
  await staff.replay("s")
})

test.each(["open", "closed", "unattended"])("an answer reaches a child that is %s", async (how) => {
  const { owner, staff } = await shop([calls("refund")], { interactive: "tree" })
  const child = await (await owner.agent({ id: "s", ...ann })).spawn({ id: "child" })
  await child.followup("go")
  await child.idle()
  if (how !== "open") await (how === "closed" ? child : owner).close()
  const [open] = await staff.asks({ user: "ann" })
  expect([open.session, await staff.answer("s", open.id, true)]).toEqual(["child", true])
  expect(await logOf(staff, "child", "ask.answered")).toHaveLength(1)
})

test("a withdrawal and a cancel of an open child come after earlier sends to it", async () => {
  const { owner, staff } = await shop([calls("refund")], { interactive: "tree" })
  const child = await (await owner.agent({ id: "s", ...ann })).spawn({ id: "child" })
  await child.followup("go")
  await child.idle()
  await staff.send("child", "followup", "never", { id: "late" })
  expect(await owner.withdraw("child", "late")).toBe(true)
  await staff.send("child", "followup", "parked")
  await owner.cancel("child")
  const types = (await logOf(staff, "child")).map(({ type }) => type)
  expect(types.slice(types.lastIndexOf("message.queued"))).toContain("turn.ended")
  expect(await logOf(staff, "child", "message.queued")).toHaveLength(3)
})

test("a forced delete stops a session that another runtime is running", async () => {
  const held = gate()
  const { owner, staff } = await shop([calls("slow")], { tools: [simpleTool("slow", () => held.hold("ok"))] })
  const result = ask(await owner.agent({ id: "s", ...ann }))
  await held.reached
  await expect(staff.using("s", () => {})).rejects.toMatchObject({ _tag: "SessionBusy" })
  await expect(staff.delete("s")).rejects.toMatchObject({ _tag: "SessionBusy" })
  await staff.delete("s", { force: true })
  expect([(await result).reason, await staff.sessions()]).toEqual(["cancelled", []])
})

test("a reader takes large events a few at a time, and misses none", async () => {
  const db = tempPath()
  const { ctx } = await (await open({ db })).agent({ id: "s", model: scriptedModel(() => "done") })
  await Promise.all(Array.from({ length: 40 }, () => ctx.emit("large", "x".repeat(100_000))))

  const pages = Effect.flatMap(makeRuntime({ db }), (runtime) =>
    Stream.runCollect(Stream.chunks(runtime.events("s", { follow: false }))),
  )
  const sizes = [...(await Effect.runPromise(Effect.scoped(pages)))].map(
    (page) => [...page].filter(({ type }) => type === "custom").length,
  )
  expect([Math.max(...sizes), sizes.reduce((sum, size) => sum + size)]).toEqual([3, 40])
})

anyProcess("SQLite", () => {
  const path = tempPath()
  return () => path
})
