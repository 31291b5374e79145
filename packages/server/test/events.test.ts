import * as Stream from "effect/Stream"
import { expect, test } from "vitest"
import { frames, readUntil, start } from "./support.ts"

const upTo = (last) => Array.from({ length: last }, (_, index) => String(index + 1))

test("a reader that comes back with Last-Event-ID misses nothing and sees nothing twice", async () => {
  const { post, get, open, events } = await start()
  await post("/sessions/s/followup", { content: "one" })
  const response = await open("/sessions/s/events")
  const before = await readUntil(frames(response), "turn.ended")
  response.destroy()

  await post("/sessions/s/inject", { content: "while away" })
  const resumed = await events("/sessions/s/events?after=1", { "last-event-id": before.at(-1).id })
  await post("/sessions/s/followup", { content: "two" })
  const all = [...before, ...(await readUntil(resumed, "turn.ended"))]

  expect(response.headers["content-type"]).toBe("text/event-stream")
  expect(all.map(({ id }) => id)).toEqual(upTo((await get("/sessions/s")).seq))
  expect(await readUntil(await events("/sessions/s/events?follow=false"))).toEqual(all)
})

test("a stream with nothing to tell still answers, with a keep-alive", async () => {
  const { runtime, open } = await start()
  await runtime.agent({ id: "s" })
  const response = await open(`/sessions/s/events?after=${(await runtime.session("s")).seq}`)
  for await (const chunk of response) return expect(String(chunk)).toBe(": keep-alive\n\n")
  expect.unreachable()
})

test("a child's events come without ids", async () => {
  const { runtime, events } = await start()
  await (await runtime.agent({ id: "s" })).spawn({ id: "child" })
  const all = await readUntil(await events("/sessions/s/events?children=true&follow=false"))
  expect(all.filter(({ id }) => id === undefined).map(({ event }) => event.session)).toEqual(["child"])
})

test("a reader that stalls holds up no agent, is not read ahead for, and then catches up", async () => {
  const { runtime, open } = await start()
  const agent = await runtime.agent({ id: "s" })

  // The runtime that the server reads from, so as to see how far it has read.
  const inner = runtime[Symbol.for("wakeline/runtime")]
  const { events } = inner
  let read = 0
  inner.events = (...args) => Stream.map(events(...args), (event) => Object.assign(event, { count: ++read }))

  const stalled = await open("/sessions/s/events")
  const text = "x".repeat(20_000)
  for (let batch = 0; batch < 20; batch++) await Promise.all(upTo(100).map(() => agent.ctx.emit("noise", text)))
  expect((await (await agent.followup("hi")).result()).reason).toBe("completed")

  const { seq } = await agent.status()
  expect(read).toBeLessThan(seq / 2)
  expect((await readUntil(frames(stalled), "turn.ended")).map(({ id }) => id)).toEqual(upTo(seq))
})

test("closing ends streams and waits cleanly, and leaves the runtime open", async () => {
  const { runtime, server, post, call, events } = await start()
  await post("/sessions/s/followup", { content: "hang", id: "m" })
  const waiting = call("GET", "/sessions/s/results/m")
  const stream = await events("/sessions/s/events")
  await readUntil(stream, "model.requested")

  await server.close()

  expect(await readUntil(stream)).toEqual([])
  expect((await waiting).status).toBe(202)
  await expect(call("GET", "/health")).rejects.toThrow("ECONNREFUSED")
  expect((await runtime.inspect("s")).status.state).toBe("running")
})

test("with deltas=true a reply's text comes before the reply, and is no place to resume from", async () => {
  const { post, events } = await start()
  await post("/sessions/s/inject", { content: "first" })
  const stream = await events("/sessions/s/events?deltas=true")
  await readUntil(stream, "message.queued")
  await post("/sessions/s/followup", { content: "hi" })
  expect((await readUntil(stream, "model.replied")).at(-2)).toEqual({
    id: undefined,
    event: { type: "text.delta", session: "s", text: "echo hi" },
  })
})
