import { expect, test } from "vitest"
import { tool } from "wakeline"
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

test("a durable call's wait is listed until its signal comes", async () => {
  const run = async (_, { waitFor }) => String(await waitFor("parcel", { signal: "shipped" }))
  const deploy = tool({ name: "deploy", description: "", input: { type: "object" }, durable: true, run })
  const { get, post, events } = await start({ runtime: { agents: { bot: { tools: [deploy] } } } })
  await post("/sessions/s/followup", { content: "deploy", id: "m" })
  await readUntil(await events("/sessions/s/events"), "wait.started")

  expect(await get("/sessions/s/waits")).toMatchObject([{ tool: "deploy", name: "parcel", signal: "shipped" }])
  await post("/sessions/s/signals/shipped", { value: "P-9" })
  expect((await get("/sessions/s/results/m")).reason).toBe("completed")
  expect(await get("/sessions/s/waits")).toEqual([])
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

test("a timer and a schedule wait, and bad times are refused with nothing stored", async () => {
  const { get, post, call } = await start()
  const put = (body) => call("PUT", "/sessions/s/schedules/weekly", { content: "report", ...body })
  const sent = await post("/sessions/s/followup", { content: "hi", at: "2999-01-31T09:00+01:00" })
  expect(sent.body.outcome).toBe("scheduled")
  const set = await put({ cron: "0 9 * * MON", timeZone: "Europe/Berlin" })
  expect((await put({ cron: "0 9 * * MON", timeZone: "Europe/Berlin" })).body).toEqual(set.body)

  for (const [{ status, body }, cause] of [
    [await post("/sessions/s/steer", { content: "x", at: "2999-02-30T09:00Z" }), /"at".*with an offset/],
    [await post("/sessions/s/inject", { content: "x", at: "2999-02-03T09:00" }), /with an offset/],
    [await put({ cron: "61 * * * *" }), /cron expression/],
    [await put({ cron: "0 9 * * *", timeZone: "Mars/Olympus" }), /not a time zone/],
  ]) {
    expect([status, body.message]).toEqual([400, expect.stringMatching(cause)])
  }
  expect(await get("/sessions/s/queue")).toMatchObject([{ at: Date.UTC(2999, 0, 31, 8) }])
  expect(await get("/sessions/s/schedules")).toMatchObject([{ key: "weekly", next: set.body.next }])

  const remove = async () => (await call("DELETE", "/sessions/s/schedules/weekly")).status
  expect([await remove(), await remove(), await get("/sessions/s/schedules")]).toEqual([204, 409, []])
})
