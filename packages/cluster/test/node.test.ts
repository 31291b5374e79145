// Nodes in one process, on real sockets. test/cluster has them in processes of their own.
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
const cluster = async (options = {}) => {
  const url = await server.database()
  const held = gate()
  const { reopen } = await stage(({ last }) => (["where", "hold", "deploy"].includes(last) ? calls(last) : last))

  const start = async (name) => {
    const tools = [
      simpleTool("where", () => name),
      simpleTool("hold", () => held.hold(name)),
      simpleTool("deploy", () => name, { approval: true }),
    ]
    return reopen({ db: postgres(url, { runner: await newRunner() }), agents: { bot: { tools } }, ...options })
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

test("an idle session unloads, and mail from a process that is no node brings it back", async () => {
  const { url, start, reopen } = await cluster({ unloadMs: 50 })
  await answer(await start("a"), "s", "hello")
  await expect.poll(() => query(url, "SELECT FROM wakeline.leases"), PATIENTLY).toEqual([])

  const outsider = await reopen({ db: postgres(url) })
  expect(await (await outsider.send("s", "followup", "where")).result()).toMatchObject({ text: "a" })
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
