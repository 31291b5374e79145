// Nodes in processes of their own, and customers who keep them busy. All of it is on loopback and ends with the test.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { build } from "esbuild"
import { expect, onTestFinished } from "vitest"
import { jsonLines, REPOSITORY } from "../support/cli.ts"
import { freePort, query } from "../support/postgres.ts"

const TOKEN = "a-token-for-tests"
const MAX_ORDERS = 2000

export const PATIENTLY = { timeout: 100_000, interval: 250 }

const bundle = async (folder) => {
  await build({
    entryPoints: [join(import.meta.dirname, "node.ts")],
    outdir: folder,
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["better-sqlite3", "pg"],
    banner: {
      js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
    },
  })
  return join(folder, "node.js")
}

/** `nodes` are those that a load balancer would use. `ledger` lists the side effects so far. */
export const fleet = async (url, timing) => {
  // Inside the repository, where a bundle finds the drivers.
  mkdirSync(join(REPOSITORY, "dist"), { recursive: true })
  const folder = mkdtempSync(join(REPOSITORY, "dist/cluster-"))
  const [program, ledger] = [await bundle(folder), join(folder, "ledger")]
  writeFileSync(ledger, "")

  const nodes = new Set()
  const started = []
  onTestFinished(async () => {
    await Promise.all(started.map(({ stop }) => stop("SIGKILL")))
    rmSync(folder, { recursive: true })
  })

  const start = async (address?) => {
    const [runner, port] = [address ?? `127.0.0.1:${await freePort()}`, await freePort()]
    const options = JSON.stringify({ url, runner, port, token: TOKEN, ledger, ...timing })
    const child = spawn(process.execPath, [program, options], { stdio: ["pipe", "pipe", "inherit"] })
    const exited = once(child, "exit")
    const stop = (signal) => {
      nodes.delete(node)
      child.kill(signal)
      return exited
    }
    const node = { child, runner, origin: `http://127.0.0.1:${port}`, stop }
    started.push(node)

    await Promise.race([once(child.stdout, "data"), exited.then(() => Promise.reject(new Error("A node died.")))])
    nodes.add(node)
    return node
  }

  const allShareTheShards = () =>
    expect
      .poll(() => query(url, "SELECT DISTINCT address FROM wakeline.cluster_locks"), PATIENTLY)
      .toSatisfy((holders) => [...nodes].every(({ runner }) => holders.some(({ address }) => address === runner)))

  return { nodes, start, allShareTheShards, ledger: () => jsonLines(readFileSync(ledger, "utf8")) }
}

export const call = async ({ origin }, path, body?) => {
  const response = await fetch(origin + path, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(15_000),
  })
  return { status: response.status, body: await response.json() }
}

/** Each session's customer orders, waits for the result and orders again, through any node, repeating what fails. */
export const customers = (nodes, sessions) => {
  const acknowledged = new Map(sessions.map((session) => [session, []]))
  let [ordering, over] = [true, false]
  onTestFinished(() => {
    over = true
  })

  const insist = async (path, body?) => {
    while (!over) {
      const node = [...nodes][Math.floor(Math.random() * nodes.size)]
      const answer = await call(node, path, body).catch(() => undefined)
      if (answer?.status === 200) return answer.body
      if (answer && ![202, 503].includes(answer.status)) throw new Error(`${path}: ${JSON.stringify(answer)}`)
      await setTimeout(250)
    }
    throw new Error("The test is over.")
  }
  const order = async (session, tool, id) => {
    await insist(`/sessions/${session}/followup`, { content: `${tool} ${id}`, id })
    acknowledged.set(session, [...(acknowledged.get(session) ?? []), id])
  }
  const result = (session, id) => insist(`/sessions/${session}/results/${id}?wait=10`)

  const shopping = Promise.allSettled(
    sessions.map(async (session) => {
      for (let n = 1; ordering && n <= MAX_ORDERS; n++) {
        await order(session, "charge", `${session}-${n}`)
        await result(session, `${session}-${n}`)
      }
    }),
  )

  /** Waits until every customer has had a result and has ordered again. */
  const allServed = async () => {
    const before = new Map(acknowledged)
    const isServed = (session) =>
      acknowledged.get(session).length >= Math.min(before.get(session).length + 2, MAX_ORDERS)
    while (!over && !sessions.every(isServed)) await setTimeout(100)
  }
  const finish = () => {
    ordering = false
    return shopping.then((outcomes) => outcomes.filter(({ status }) => status === "rejected"))
  }
  return { acknowledged, order, result, allServed, finish }
}
