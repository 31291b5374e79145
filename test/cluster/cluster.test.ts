// Three nodes under load, through a kill, a suspension, a rolling restart and a crash of PostgreSQL.
// With CLUSTER_SESSIONS set it runs that many sessions, and prints what it measured.
import { loadavg } from "node:os"
import { setTimeout } from "node:timers/promises"
import { expect, test } from "vitest"
import { postgres } from "wakeline/cluster"
import { logOf, open } from "../../packages/runtime/test/support.ts"
import { query, useOwnPostgres } from "../support/postgres.ts"
import { call, customers, fleet, PATIENTLY } from "./fleet.ts"

const server = useOwnPostgres()

const MEASURING = process.env.CLUSTER_SESSIONS !== undefined
const SESSIONS = Array.from({ length: Number(process.env.CLUSTER_SESSIONS ?? 12) }, (_, n) => `s${n}`)
/** As slow as a real model when measuring, so that every session is in mid-turn when a node is struck. */
const MODEL_MS = MEASURING ? 5000 : 300
/** The default when measuring. Else it is short, since the test waits for three leases to run out. */
const LEASE_MS = MEASURING ? undefined : 3000
const WINDOW_SECONDS = 20

const report = (figures) => MEASURING && console.log(JSON.stringify({ ...figures, load: loadavg()[0].toFixed(1) }))

test.runIf(MEASURING)("three nodes with a quick model serve every session", { timeout: 300_000 }, async () => {
  const url = await server.database()
  const { nodes, start, allShareTheShards } = await fleet(url, { modelMs: 100 })
  await Promise.all([start(), start(), start()])
  await allShareTheShards()
  const shop = customers(nodes, SESSIONS)
  await shop.allServed()

  const from = Date.now()
  await setTimeout(WINDOW_SECONDS * 1000)
  const [perSecond] = await query(
    url,
    `SELECT count(*) / $2 AS events, count(*) FILTER (WHERE type = 'turn.ended') / $2 AS turns,
      count(DISTINCT xmin::text) / $2 AS commits, pg_total_relation_size('wakeline.events') /
      (SELECT count(*) FROM wakeline.events) AS "bytesAnEvent"
    FROM wakeline.events WHERE time >= $1 AND time < $1 + $2::int * 1000`,
    [from, WINDOW_SECONDS],
  )
  report({ perSecond })
  expect(await shop.finish()).toEqual([])
})

/** How long after `time` each of these sessions logged its next event, as the least and the most seconds. */
const silence = async (url, roots, time) => {
  const [seconds] = await query(
    url,
    `SELECT count(*) AS sessions, min(wait) / 1000 AS least, max(wait) / 1000 AS most FROM (
      SELECT (SELECT min(time) FROM wakeline.events WHERE session = no AND time > $2) - $2 AS wait
      FROM wakeline.sessions WHERE id = ANY($1)) waits`,
    [roots, time],
  )
  return seconds
}

test("no acknowledged message is lost or doubled, no side effect runs twice, and every session replays", async () => {
  const url = await server.database()
  const { nodes, start, allShareTheShards, ledger } = await fleet(url, { modelMs: MODEL_MS, leaseMs: LEASE_MS })

  await Promise.all([start(), start(), start()])
  await allShareTheShards()
  const shop = customers(nodes, SESSIONS)
  await shop.allServed()

  /** Signals the node that is in the middle of a side effect, and waits for all its sessions to go on elsewhere. */
  const strike = async (id, signal) => {
    await shop.order(id, "linger", id)
    const effect = () => ledger().find(({ order }) => order === id)
    await expect.poll(effect, PATIENTLY).toBeDefined()
    const victim = [...nodes].find(({ child }) => child.pid === effect().pid)

    victim.stop(signal)
    const struck = Date.now()
    const working = await query(
      url,
      `SELECT root FROM wakeline.sessions JOIN wakeline.leases USING (root) JOIN wakeline.owners ON owners.id = owner
      WHERE due AND name LIKE $1`,
      [`process ${victim.child.pid} %`],
    )
    expect(await shop.result(id, id)).toMatchObject({ reason: "completed" })
    await shop.allServed()
    // A node needs a moment to take a signal, so what it logs in that moment is not counted as going on.
    const { least, most, sessions } = await silence(
      url,
      working.map(({ root }) => root),
      struck + 500,
    )
    report({ [signal]: { sessions, seconds: [least + 0.5, most + 0.5] } })
    return victim
  }

  await start((await strike("killed", "SIGKILL")).runner)
  await allShareTheShards()
  await shop.allServed()

  const sleeper = await strike("suspended", "SIGSTOP")
  sleeper.child.kill("SIGCONT")
  await expect.poll(() => ledger().map(({ order }) => order), PATIENTLY).toContain("suspended returned")
  nodes.add(sleeper)
  await allShareTheShards()
  await shop.allServed()

  const restarting = Date.now()
  for (const node of [...nodes]) {
    expect(await node.stop("SIGTERM")).toEqual([0, null])
    await start(node.runner)
    await allShareTheShards()
  }
  await shop.allServed()
  const restarted = Date.now()

  await server.crash()
  for (const node of nodes) {
    expect(await call(node, "/sessions/s0/followup", { content: "charge never", id: "never" })).toMatchObject({
      status: 503,
      body: { _tag: "StoreError", message: expect.stringMatching(/^PostgreSQL at .* cannot be reached/) },
    })
  }
  // For longer than a lease, so that every node gives up its shards.
  if (MEASURING) await setTimeout(12_000)
  await server.start()
  const back = Date.now()
  await shop.allServed()
  report({ afterDatabaseRestart: await silence(url, SESSIONS, back) })

  expect(await shop.finish()).toEqual([])
  await Promise.all([...nodes].map(({ stop }) => stop("SIGTERM")))

  const effects = ledger().map(({ order }) => order)
  const effected = new Set(effects)
  expect(effected.size).toBe(effects.length)

  const runtime = await open({ db: postgres(url) })
  const unknown = []
  for (const [session, orders] of shop.acknowledged) {
    const log = await logOf(runtime, session)
    const only = (type) => log.filter((event) => event.type === type)
    expect(only("message.queued").map(({ id }) => id)).toEqual(orders)
    expect(only("turn.ended").map(({ reason, messages }) => [reason, messages])).toEqual(
      orders.map((id) => ["completed", [id]]),
    )

    const results = only("tool.finished")
    expect(results).toHaveLength(orders.length)
    expect(orders.filter((order, n) => !results[n].isError && !effected.has(order))).toEqual([])
    unknown.push(...results.filter(({ isError }) => isError))
    expect(await runtime.replay(session)).toMatchObject({ events: log.length, divergences: [] })
  }

  // The sleeper's tool did return, but too late for the log. A rolling restart cuts no tool short.
  expect(unknown.map(({ session }) => session)).toEqual(expect.arrayContaining(["killed", "suspended"]))
  expect(unknown.filter(({ time }) => time > restarting && time < restarted)).toEqual([])
  report({ messages: [...shop.acknowledged.values()].flat().length, effects: effects.length, unknown: unknown.length })
}, 900_000)

test("each occurrence of a schedule fires once, also the one during which its node dies", async () => {
  const url = await server.database()
  const { nodes, start, allShareTheShards, ledger } = await fleet(url, { modelMs: 10, leaseMs: LEASE_MS })
  const [first] = await Promise.all([start(), start()])
  await allShareTheShards()

  const schedule = { session: "clock", key: "often", cron: "*/2 * * * * *", content: "linger rent" }
  first.child.stdin.write(`${JSON.stringify(schedule)}\n`)
  await expect.poll(ledger, PATIENTLY).toHaveLength(1)
  await [...nodes].find(({ child }) => child.pid === ledger()[0].pid).stop("SIGKILL")
  await expect.poll(ledger, PATIENTLY).toHaveLength(2)

  // The survivor now lingers in the second occurrence, so all later ones merge into one that waits.
  const reader = await open({ db: postgres(url) })
  const types = async () => (await logOf(reader, "clock")).map(({ type }) => type).join(" ")
  await expect.poll(types, PATIENTLY).toMatch(/tool.started.*tool.started.*schedule.fired.*schedule.fired/)
  const planned = (await logOf(reader, "clock", "schedule.fired")).map(({ next }) => next)
  expect(planned).toEqual([...new Set(planned)].toSorted())
  expect(await logOf(reader, "clock", "message.queued")).toHaveLength(3)
  expect(new Set(ledger().map(({ pid }) => pid)).size).toBe(2)
  expect(ledger()).toHaveLength(2)
  expect((await reader.replay("clock")).divergences).toEqual([])
}, 120_000)
