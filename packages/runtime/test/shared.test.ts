import { expect, test } from "vitest"
import { scriptedModel } from "../src/model/scripted.ts"
import { open } from "./support.ts"

test("a runtime and its agents see one shared memory, which outlives their sessions", async () => {
  const runtime = await open({ db: ":memory:", model: scriptedModel(() => "ok") })
  const agent = await runtime.agent({ id: "s", user: "ann" })
  await agent.ctx.shared(`user:${agent.ctx.user}`).set({ b: null, ["__proto__"]: [1], gone: 1 })
  await runtime.delete("s", { force: true })

  const memory = runtime.shared("user:ann")
  expect(await memory.update("gone", () => undefined)).toBeUndefined()
  expect(await memory.entries()).toEqual([
    ["__proto__", [1]],
    ["b", null],
  ])
  expect([await memory.get("b"), await runtime.shared("user:bob").get("b")]).toEqual([null, undefined])
})

test.each([
  [{ n: Number.NaN }, /value of "n" as JSON: it holds NaN/],
  [{ f: { deep: () => 1 } }, /it holds a function/],
  [{ m: new Map() }, /it holds a Map/],
  [{ big: 1n }, /BigInt/],
  [{ long: "x".repeat(2 ** 20) }, /the limit is 1048576/],
  [{ "": 1 }, /key: It must not be empty/],
  [Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [n, n])), /at most 10000 keys/],
])("a bad set stores none of its values (%#)", async (values, cause) => {
  const memory = (await open({ db: ":memory:" })).shared("s")
  await expect(memory.set({ fine: 1, ...values })).rejects.toMatchObject({
    _tag: "InvalidInput",
    message: expect.stringMatching(cause),
  })
  expect(await memory.entries()).toEqual([])
})

test("an update that throws changes nothing, and holds up no other", async () => {
  const memory = (await open({ db: ":memory:" })).shared("s")
  const failing = memory.update("n", () => Promise.reject(new Error("no")))
  const next = memory.update("n", (n = 0) => n + 1)
  await expect(failing).rejects.toThrow("no")
  expect(await next).toBe(1)
})
