import * as Effect from "effect/Effect"
import { describe, expect, test } from "vitest"
import { subagents } from "wakeline"
import { makeRuntime } from "wakeline/effect"
import { serveEffect } from "wakeline/server"
import { scriptedModel } from "wakeline/testing"
import { client, deploy, newDatabase, openRuntime, readUntil, start } from "./support.ts"

test("a send creates its session, a repeat is a duplicate, and the result and the request can be read", async () => {
  const { runtime, get, post, call } = await start({ params: { team: "a" } })

  expect(await post("/sessions/s/followup", { content: "hi", id: "m" })).toMatchObject({
    status: 200,
    body: { id: "m", outcome: "started" },
  })
  expect((await post("/sessions/s/followup", { content: "hi", id: "m" })).body.outcome).toBe("duplicate")
  expect(await get("/sessions/s/results/m")).toMatchObject({ reason: "completed", text: "echo hi", turn: 1 })
  expect(await get("/sessions/s")).toMatchObject({ definition: "bot", params: { team: "a" }, status: { turn: 1 } })
  expect((await call("GET", "/sessions/s/requests/1")).text).toBe(await runtime.request("s", 1))
})

test("the conversation is served as the runtime gives it, in pages", async () => {
  const { runtime, get, post, call, events } = await start()
  await post("/sessions/s/followup", { content: "deploy", id: "m" })
  await readUntil(await events("/sessions/s/events"), "ask.opened")
  const [ask] = await get("/sessions/s/asks")
  await post(`/sessions/s/asks/${ask.id}`, { answer: true })
  await get("/sessions/s/results/m")

  const all = await runtime.messages("s")
  expect(all[1].parts[0]).toMatchObject({ state: "finished", asks: [{ answered: { answer: true } }] })
  expect(await get("/sessions/s/messages")).toEqual(all)
  expect(await get(`/sessions/s/messages?limit=1&before=${all[1].seq}`)).toEqual([all[0]])
  expect((await call("GET", "/sessions/s/messages?limit=few")).status).toBe(400)
})

test.each(["a/b c?d#e%f;g", "İÉ😀", "x".repeat(512)])("any session id survives the path (%#)", async (id) => {
  const { get, post } = await start()
  await post(`/sessions/${encodeURIComponent(id)}/inject`, { content: "hi" })
  expect((await get(`/sessions/${encodeURIComponent(id)}`)).id).toBe(id)
})

test("a send leaves a stored session's definition and parameters as they are", async () => {
  const db = newDatabase()
  const earlier = await openRuntime(db)
  await earlier.agent({ id: "s", definition: "bot", params: { cwd: "/theirs" } })
  await earlier.close()

  const { get, post } = await start({ db, params: { cwd: "/ours" } })
  await post("/sessions/s/followup", { content: "hi", id: "m" })

  expect((await get("/sessions/s/results/m")).reason).toBe("completed")
  expect((await get("/sessions/s")).params).toEqual({ cwd: "/theirs" })
})

test("waiting messages can be edited and withdrawn, a cancel parks them, and a wake drains them", async () => {
  const { get, post, call, events } = await start()
  await post("/sessions/s/followup", { content: "hang", id: "first" })
  await readUntil(await events("/sessions/s/events"), "model.requested")
  for (const id of ["a", "b"]) await post("/sessions/s/followup", { content: id, id })

  expect(await call("GET", "/sessions/s/results/a?wait=0")).toMatchObject({ status: 202, body: { reason: "pending" } })
  expect((await call("PATCH", "/sessions/s/queue/a", { content: "edited" })).status).toBe(204)
  expect((await call("DELETE", "/sessions/s/queue/b")).status).toBe(204)
  expect(await call("DELETE", "/sessions/s/queue/b")).toMatchObject({ status: 409, body: { _tag: "NotWaiting" } })
  expect(await get("/sessions/s/queue")).toMatchObject([{ id: "a", content: [{ text: "edited" }] }])
  expect((await get("/sessions/s/results/b")).reason).toBe("withdrawn")

  await post("/sessions/s/cancel")
  expect((await get("/sessions/s/results/first")).reason).toBe("cancelled")
  expect((await get("/sessions/s")).status.state).toBe("parked")

  await post("/sessions/s/wake")
  expect((await get("/sessions/s/results/a")).text).toBe("echo edited")
})

test("an approval outlasts its server, and is answered through the next", async () => {
  const first = await start()
  await first.post("/sessions/s/followup", { content: "deploy", id: "m" })
  await readUntil(await first.events("/sessions/s/events"), "ask.opened")
  await first.runtime.close()

  const { get, post } = await start({ db: first.db })
  const [ask] = await get("/sessions/s/asks")
  expect(ask).toMatchObject({ kind: "approval", tool: "deploy", session: "s", input: { branch: "main" } })
  expect((await get("/sessions/s")).status.state).toBe("waiting")

  const path = `/sessions/s/asks/${encodeURIComponent(ask.id)}`
  expect((await post(path, { answer: "perhaps" })).status).toBe(400)
  expect((await post(path, { answer: true })).status).toBe(204)
  expect((await get("/sessions/s/results/m")).text).toBe("echo deployed")
  expect((await post(path, { answer: true })).status).toBe(409)
})

test("a child's approval can be answered while its tree is unloaded", async () => {
  const runtime = { agents: { bot: { tools: [deploy], use: [subagents()], interactive: "tree" } } }
  const first = await start({ runtime })
  await first.post("/sessions/s/followup", { content: "delegate", id: "m" })
  await readUntil(await first.events("/sessions/s/events?children=true"), "ask.opened")
  await first.runtime.close()

  const { get, post } = await start({ db: first.db, runtime })
  const [{ id, session }] = await get("/sessions/s/asks")
  expect((await get("/sessions/s")).status.state).toBe("waiting")
  expect((await post(`/sessions/${session}/asks/${id}`, { answer: true })).status).toBe(204)
  expect((await get("/sessions/s/results/m")).text).toContain("echo deployed")
})

test("sessions can be listed, searched and forked", async () => {
  const { get, post } = await start()
  for (const id of ["apples", "pears"]) {
    await post(`/sessions/${id}/followup`, { content: `100% ${id}`, id: "m" })
    await get(`/sessions/${id}/results/m`)
  }

  expect(await get(`/sessions?search=${encodeURIComponent("% APPLES")}`)).toMatchObject([{ id: "apples" }])
  expect(await get("/sessions?limit=1")).toMatchObject([{ id: "pears" }])
  expect(await post("/sessions/pears/fork", { at: 2, as: "copy" })).toMatchObject({ status: 201, body: { at: 2 } })
  expect((await post("/sessions/pears/fork")).status).toBe(201)
  expect(await get("/sessions")).toHaveLength(4)
})

describe("a session that the server does not own", () => {
  test("is not set going by being read", async () => {
    const db = newDatabase()
    const earlier = await openRuntime(db)
    await earlier.agent({ id: "s", definition: "bot" })
    await earlier.close()
    await (await openRuntime(db, { agents: {} })).send("s", "followup", "hi", { id: "m" })

    const { get, call } = await start({ db })
    const before = await get("/sessions/s")
    expect(await get("/sessions/s/queue")).toMatchObject([{ id: "m" }])
    expect(await get("/sessions/s/asks")).toEqual([])
    expect((await call("GET", "/sessions/s/results/m?wait=0")).status).toBe(202)
    expect(await get("/sessions/s")).toEqual(before)
    expect(before).toMatchObject({ due: true, status: { pending: 1, turn: 0 } })
  })

  test("takes messages as mail and gives their results, and has its owner wake it", async () => {
    const { db, get, post } = await start()
    await (await openRuntime(db)).agent({ id: "s", definition: "bot" })

    expect((await post("/sessions/s/followup", { content: "hi", id: "m" })).body.outcome).toBe("accepted")
    expect((await get("/sessions/s/results/m")).text).toBe("echo hi")
    expect((await post("/sessions/s/wake")).status).toBe(204)
  })

  test("shows the asks of its children, with no definition to open it from", async () => {
    const { db, get, events } = await start()
    const root = await (await openRuntime(db)).agent({ id: "s", definition: "bot", interactive: "tree" })
    await (await root.spawn({ id: "child" })).followup("deploy")
    await readUntil(await events("/sessions/child/events"), "ask.opened")

    expect(await get("/sessions/s/asks")).toEqual(await root.asks())
    expect(await get("/sessions/child")).toMatchObject({ definition: null, status: { state: "waiting" } })
  })
})

test("an Effect host serves its runtime until the scope ends", async () => {
  const { get } = await Effect.gen(function* () {
    const model = scriptedModel(() => "from the host")
    const runtime = yield* makeRuntime({ db: newDatabase(), model, agents: { bot: {} } })
    const { url, token } = yield* serveEffect({ runtime, port: 0, definition: "bot" })

    return yield* Effect.promise(async () => {
      const { get, post } = client(url, token)
      expect((await post("/sessions/s/steer", { content: "hi", id: "m" })).body.outcome).toBe("started")
      expect((await get("/sessions/s/results/m")).text).toBe("from the host")
      expect((await post("/sessions/s/cancel")).status).toBe(204)
      return { get }
    })
  }).pipe(Effect.scoped, Effect.runPromise)

  await expect(get("/health")).rejects.toThrow("ECONNREFUSED")
})
