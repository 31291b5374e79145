// Nodes in one process, on real sockets. test/cluster has them in processes of their own.
import { basename } from "node:path"
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { InvalidInput } from "wakeline"
import { postgres } from "wakeline/cluster"
import { makeRuntime } from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { freePort, query, usePostgres } from "../../../test/support/postgres.ts"
import { calls, gate, logOf, open, simpleTool, stage } from "../../runtime/test/support.ts"

const server = usePostgres()
const PATIENTLY = { timeout: 50_000 }
const IDS = Array.from({ length: 12 }, (_, n) => `session-${n}`)

const newRunner = async () => `127.0.0.1:${await freePort()}`

/** The scripted model calls the tool that a message names. Each tool answers with the name of its node. */
const cluster = async ({ leaseMs, ...options } = {}) => {
  const url = await server.database()
  const held = gate()
  const { reopen } = await stage(({ last }) => (["where", "hold", "deploy"].includes(last) ? calls(last) : last))

  const start = async (name) => {
    const tools = [
      simpleTool("where", () => name),
      simpleTool("hold", () => held.hold(name)),
      simpleTool("deploy", () => name, { approval: true }),
    ]
    const db = postgres(url, { runner: await newRunner(), leaseMs })
    return reopen({ db, agents: { bot: { tools } }, ...options })
  }
  const sharedBy = (count) =>
    expect
      .poll(() => query(url, "SELECT count(*)::int FROM wakeline.cluster_locks GROUP BY address"), PATIENTLY)
      .toSatisfy((nodes) => nodes.length === count && nodes.reduce((sum, node) => sum + node.count, 0) === 300)
  return { url, held, reopen, start, sharedBy }
}

const say = (node, id, text, options = {}) => node.send(id, "followup", text, { definition: "bot", ...options })
const answer = async (...args) => (await (await say(...args)).result()).text

test("each session runs on one node, whichever takes its messages, and in the order that they were taken", async () => {
  const { start, sharedBy } = await cluster()
  const [a, b] = await Promise.all([start("a"), start("b")])
  await sharedBy(2)

  const places = await Promise.all(IDS.map((id) => Promise.all([answer(a, id, "where"), answer(b, id, "where")])))
  expect(new Set(places.map((pair) => pair.join("")))).toEqual(new Set(["aa", "bb"]))

  const receipts = []
  for (const [n, node] of [a, b, a, b, b, a].entries()) receipts.push(await say(node, "s", `message ${n}`))
  const results = await Promise.all(receipts.map(({ result }) => result()))
  expect(results.map(({ turn }) => turn)).toEqual([1, 2, 3, 4, 5, 6])
})

test("a node checks every session, and a runtime beside it checks new code, while an approval waits", async () => {
  const { url, start, sharedBy, reopen } = await cluster()
  const node = await start("a")
  await sharedBy(1)
  const sent = await say(node, "s", "deploy")
  await expect.poll(() => node.asks()).toHaveLength(1)

  expect(await node.check()).toEqual({ sessions: 1, findings: [] })
  const { findings } = await (await reopen({ db: postgres(url), agents: { bot: {} } })).check()
  expect(findings.map(({ kind }) => kind)).toEqual(["tool-missing", "cache-lost"])
  await node.answer("s", (await node.asks())[0].id, true)
  expect((await sent.result()).text).toBe("a")
})

test("using answers, edits, withdraws and cancels through any node, with the same errors", async () => {
  const { start, sharedBy } = await cluster()
  const nodes = await Promise.all([start("a"), start("b")])
  await sharedBy(2)

  for (const node of nodes) {
    const deploy = await say(node, "s", "deploy")
    const [changed, dropped] = [await say(node, "s", "old"), await say(node, "s", "never")]
    await node.using("s", async (agent) => {
      await agent.idle()
      expect([await agent.edit(changed.id, "new"), await agent.withdraw(dropped.id)]).toEqual([true, true])
      const [{ id }] = await agent.asks()
      await expect(agent.answer(id, "maybe")).rejects.toBeInstanceOf(InvalidInput)
      expect([await agent.answer(id, true), await agent.answer(id, true)]).toEqual([true, false])
      expect(() => agent.ctx).toThrow("may run elsewhere")
    })
    expect([(await deploy.result()).reason, (await changed.result()).text]).toEqual(["completed", "new"])

    const hold = await say(node, "s", "hold")
    await node.using("s", (agent) => agent.cancel())
    expect(await hold.result()).toMatchObject({ reason: "cancelled" })
    await answer(node, "s", "go on")
    await expect(node.using("nobody", () => {})).rejects.toMatchObject({ _tag: "UnknownSession" })
  }
})

test("when a node joins, running steps finish where they are and the sessions then move", async () => {
  const { start, sharedBy, held } = await cluster()
  const a = await start("a")
  const receipts = await Promise.all(IDS.map((id) => say(a, id, "hold")))
  for (const id of IDS) await expect.poll(() => logOf(a, id, "tool.started"), PATIENTLY).toHaveLength(1)

  await start("b")
  await sharedBy(2)
  held.release()
  for (const { result } of receipts) expect(await result()).toMatchObject({ reason: "completed", text: "a" })
  expect(new Set(await Promise.all(IDS.map((id) => answer(a, id, "where"))))).toEqual(new Set(["a", "b"]))
})

/** Two nodes with every session in a tool, and the handles that the second gives. */
const working = async (options) => {
  const { start, sharedBy, held } = await cluster(options)
  const [a, b] = await Promise.all([start("a"), start("b")])
  await sharedBy(2)
  await Promise.all(IDS.map((id) => say(a, id, "hold", { id: "m" })))
  for (const id of IDS) await expect.poll(() => logOf(a, id, "tool.started"), PATIENTLY).toHaveLength(1)
  return { a, b, held, handles: await Promise.all(IDS.map((id) => b.using(id, (agent) => agent))) }
}

test("a handle's result and idle wait for a turn that is slow to move to another node", async () => {
  const { a, b, held, handles } = await working({ leaseMs: 3000 })
  const results = Promise.all(handles.map((agent) => agent.result("m")))
  const ends = Promise.all(handles.map((agent) => agent.idle().then(() => logOf(b, agent.id, "turn.ended"))))
  await Promise.all(handles.map((agent) => agent.status()))

  const closed = a.close({ drainMs: 50_000 })
  const statuses = () => Promise.all(handles.map((agent) => agent.status())).catch(() => "given up")
  // Other calls give up, twice over.
  await expect.poll(statuses, PATIENTLY).toBe("given up")
  expect(await statuses()).toBe("given up")
  held.release()
  await closed
  expect(await results).toMatchObject(IDS.map(() => ({ reason: "completed" })))
  expect((await ends).flat()).toHaveLength(IDS.length)
  expect(await handles[0].result("other")).toMatchObject({
    reason: "failed",
    error: expect.stringMatching(/no message/),
  })
})

test("when its own node closes, a handle ends as any other does", async () => {
  const { b, handles } = await working()
  const waits = Promise.all(handles.map((agent) => Promise.all([agent.result("m"), agent.idle()])))
  await Promise.all(handles.map((agent) => agent.status()))

  await b.close()
  expect(await waits).toMatchObject(IDS.map(() => [{ reason: "closed" }, undefined]))
  for (const agent of handles) {
    await expect(agent.cancel()).rejects.toMatchObject({ _tag: "AgentClosed" })
    await agent.close()
  }
})

test("heartbeats are kept in UTC, whose clocks are never put back", async () => {
  const { url, start } = await cluster()
  await query(url, `ALTER DATABASE ${basename(url)} SET timezone = 'Pacific/Auckland'`)
  await start("a")
  const beats = "SELECT last_heartbeat <= now() AT TIME ZONE 'UTC' AS past FROM wakeline.cluster_runners"
  await expect.poll(() => query(url, beats), { timeout: 10_000 }).toEqual([{ past: true }])
})

test("an idle session unloads, and mail from a process that is no node brings it back", async () => {
  const { url, start, reopen } = await cluster({ unloadMs: 50 })
  await answer(await start("a"), "s", "hello")
  await expect.poll(() => query(url, "SELECT FROM wakeline.leases"), PATIENTLY).toEqual([])

  const outsider = await reopen({ db: postgres(url) })
  expect(await (await outsider.send("s", "followup", "where")).result()).toMatchObject({ text: "a" })
})

test("a durable call is approved and signalled through another node while unloaded, and runs each step once", async () => {
  const { url, reopen, sharedBy } = await cluster()
  const steps = []
  const start = async (node) => {
    const run = async (_, { agent, step, waitFor }) => {
      await step("charge", () => steps.push(`${agent.id} on ${node}`))
      return waitFor("shipped")
    }
    const tools = [simpleTool("deploy", run, { durable: true, approval: true })]
    return reopen({ db: postgres(url, { runner: await newRunner() }), agents: { bot: { tools } }, unloadMs: 0 })
  }
  const [a, b] = await Promise.all([start("a"), start("b")])
  await sharedBy(2)
  const unloadedAfter = async (type) => {
    for (const id of IDS) await expect.poll(() => logOf(a, id, type), PATIENTLY).toHaveLength(1)
    await expect.poll(() => query(url, "SELECT FROM wakeline.leases"), PATIENTLY).toEqual([])
  }

  const receipts = await Promise.all(IDS.map((id) => say(a, id, "deploy")))
  await unloadedAfter("ask.opened")
  expect(steps).toEqual([])
  const approvals = await Promise.all((await b.asks()).map(({ session, id }) => b.answer(session, id, true)))
  expect(approvals).toEqual(IDS.map(() => true))
  await unloadedAfter("wait.started")
  await Promise.all(IDS.map((id) => b.signal(id, "shipped", id)))

  expect(await Promise.all(receipts.map(({ result }) => result()))).toMatchObject(IDS.map((text) => ({ text })))
  expect(steps.map((step) => step.split(" ")[0]).sort()).toEqual(IDS.toSorted())
  expect(new Set(steps.map((step) => step.at(-1)))).toEqual(new Set(["a", "b"]))
  for (const id of IDS) {
    expect(await logOf(b, id, "ask.opened")).toHaveLength(1)
    expect((await b.replay(id)).divergences).toEqual([])
  }
})

test("a send that is refused creates no session", async () => {
  const node = await (await cluster()).start("a")
  await expect(say(node, "s", " ")).rejects.toThrow("blank")
  await expect(say(node, "s", "hi", { definition: "other" })).rejects.toThrow('no definition "other"')
  expect(await node.sessions()).toEqual([])
})

test("a runner that others could not reach, or whose port is taken, is refused", async () => {
  const url = await server.database()
  const node = (runner) => open({ db: postgres(url, { runner }) })
  for (const runner of ["7501", "0.0.0.0:7501", "[::]:7501", "127.0.0.1:0", "127.0.0.1:70000", "a'b:1"]) {
    await expect(node(runner)).rejects.toThrow("HOST:PORT")
  }
  const runner = await newRunner()
  await node(runner)
  await expect(node(runner)).rejects.toThrow("EADDRINUSE")
  expect(await query(url, "SELECT address FROM wakeline.cluster_runners")).toEqual([{ address: runner }])
})

test("the Effect API takes the same db, and its node leaves with its scope", async () => {
  const url = await server.database()
  const db = postgres(url, { runner: await newRunner() })
  const result = await makeRuntime({ db, model: scriptedModel(() => "hello"), agents: { bot: {} } }).pipe(
    Effect.flatMap((runtime) => runtime.send("s", "followup", "hi", { definition: "bot" })),
    Effect.flatMap((receipt) => receipt.result()),
    Effect.scoped,
    Effect.runPromise,
  )
  expect(result.text).toBe("hello")
  expect(await query(url, "SELECT FROM wakeline.cluster_runners UNION ALL SELECT FROM wakeline.leases")).toEqual([])
})

test("a node wakes a session that was unloaded with a timer, and takes schedules through using", async () => {
  const { start, sharedBy } = await cluster({ unloadMs: 0 })
  const node = await start("a")
  await sharedBy(1)
  expect(await answer(node, "s", "later", { at: Date.now() + 1500 })).toBe("later")

  await node.using("s", async (agent) => {
    const yearly = await agent.schedule({ key: "yearly", cron: "0 0 1 1 *", content: "hello" })
    expect(await agent.schedules()).toEqual([yearly])
    expect(await node.session("s")).toMatchObject({ wakeAt: yearly.next })
    await expect(agent.schedule({ key: "k", cron: "never", content: "x" })).rejects.toBeInstanceOf(InvalidInput)
    expect([await agent.unschedule("yearly"), await agent.unschedule("yearly")]).toEqual([true, false])
  })
})
