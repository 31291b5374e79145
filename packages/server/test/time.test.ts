import { expect, test } from "vitest"
import { readUntil, start } from "./support.ts"

test("a signal is logged once, and one for no session is refused", async () => {
  const { post, events } = await start()
  const signal = (session) => post(`/sessions/${session}/signals/shipped:42`, { value: { parcel: 9 }, id: "hook" })
  await post("/sessions/s/followup", { content: "hi" })

  expect((await signal("s")).body).toEqual({ id: "hook", outcome: "accepted" })
  expect((await signal("s")).body.outcome).toBe("duplicate")
  expect((await signal("nobody")).status).toBe(404)
  const read = await readUntil(await events("/sessions/s/events"), "signal.received")
  expect(read.at(-1).event).toMatchObject({ name: "shipped:42", value: { parcel: 9 } })
})

test("shared memory is written, read and removed by key", async () => {
  const { runtime, get, call } = await start()
  await runtime.shared("user:ann").set({ old: 1 })

  expect((await call("PUT", "/shared/user:ann/a%2Fb", { value: [null] })).status).toBe(204)
  expect((await call("PUT", "/shared/user:ann/old", {})).status).toBe(400)
  expect(await get("/shared/user:ann")).toEqual({ "a/b": [null], old: 1 })
  await call("DELETE", "/shared/user:ann/old")
  expect(await runtime.shared("user:ann").entries()).toEqual([["a/b", [null]]])
})
