import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { expect, onTestFinished, test, vi } from "vitest"
import { BUILT_PACKAGE } from "../../test/support/cli.ts"
import { shop } from "./shop.ts"

const BROKEN = { id: "m1", ticket: "T-1", text: "Order A7 arrived broken." }

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 })

/** A shop, and bots that share a database. `onAct` runs after the shop has acted and before the bot hears so. */
const stage = async (onAct = (_path) => {}) => {
  const folder = mkdtempSync(join(tmpdir(), "support-bot-"))
  const [requested, done] = [[], []]
  const server = shop((path, body) => {
    done.push({ path, ...JSON.parse(body) })
    return onAct(path)
  })
  server.on("request", ({ url }) => requested.push(url))
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => {
    server.close()
    rmSync(folder, { recursive: true, force: true })
  })

  const startBot = async () => {
    const args = [join(folder, "bot.db"), `http://127.0.0.1:${server.address().port}`, "0"]
    const child = spawn(process.execPath, ["--import", "tsx", join(import.meta.dirname, "scripted.ts"), ...args], {
      env: { ...process.env, ...BUILT_PACKAGE },
      stdio: ["ignore", "pipe", "inherit"],
    })
    const exited = once(child, "exit")
    const stop = (signal) => {
      child.kill(signal)
      return exited
    }
    onTestFinished(() => stop("SIGKILL"))

    const [greeting] = await once(createInterface(child.stdout), "line")
    const post = async (path, body) => {
      const response = await fetch(greeting.split(" ").at(-1) + path, { method: "POST", body: JSON.stringify(body) })
      return `${response.status} ${(await response.text()).trim()}`
    }
    return { post, stop, exited }
  }
  return { requested, done, startBot }
}

test("a refund approved after a restart is paid once and each reply is posted once, whenever the bot is killed", async () => {
  let bot
  const killOn = new Set(["/refunds", "/replies"])
  const { requested, done, startBot } = await stage((path) => killOn.delete(path) && bot.stop("SIGKILL"))

  bot = await startBot()
  expect(await bot.post("/messages", BROKEN)).toBe("202 started")
  expect(await bot.post("/messages", BROKEN)).toBe("202 duplicate")
  await eventually(() => expect(done).toHaveLength(1))
  expect(await bot.stop("SIGTERM")).toEqual([0, null])

  // The shop pays, and this bot dies before it can log that.
  bot = await startBot()
  const decision = { ticket: "T-1", ask: done[0].ask, approved: true }
  expect(await bot.post("/messages", { id: "m2", ticket: "T-1", text: "Thank you." })).toBe("202 queued")
  await Promise.allSettled([bot.post("/decisions", decision), bot.exited])

  // Nothing is sent to this one. It finishes the turn, and dies as the shop posts its reply.
  bot = await startBot()
  await bot.exited

  bot = await startBot()
  await eventually(() => expect(done).toHaveLength(4))
  expect(await bot.post("/messages", BROKEN)).toBe("202 duplicate")
  expect(await bot.post("/decisions", decision)).toBe("200 not open")
  await bot.stop("SIGTERM")

  expect(done).toMatchObject([
    { path: "/approvals", ticket: "T-1", text: "Refund $40 for order A7?" },
    { path: "/refunds", ticket: "T-1", order: "A7", dollars: 40 },
    { path: "/replies", ticket: "T-1", text: "Your $40 is on its way." },
    { path: "/replies", ticket: "T-1", text: "You are welcome." },
  ])
  // Only what a kill left unlogged was requested again.
  expect(requested).toEqual(["/approvals", "/refunds", "/refunds", "/replies", "/replies", "/replies"])
}, 180_000)

test("a refund that is declined is not paid, and a webhook that makes no sense is refused", async () => {
  const { done, startBot } = await stage()
  const bot = await startBot()
  expect(await bot.post("/messages", { ticket: "T-1" })).toMatch(/^400/)
  expect(await bot.post("/decisions", { ticket: "T-9", ask: "a", approved: true })).toMatch(/^400 There is no session/)

  await bot.post("/messages", BROKEN)
  await eventually(() => expect(done).toHaveLength(1))
  expect(await bot.post("/decisions", { ticket: "T-1", ask: done[0].ask, approved: false })).toBe("200 answered")

  await eventually(() => expect(done).toHaveLength(2))
  expect(done[1]).toEqual({ path: "/replies", ticket: "T-1", text: "I cannot refund this order." })
})
