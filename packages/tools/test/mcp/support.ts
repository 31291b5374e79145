import { spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import * as path from "node:path"
import { onTestFinished } from "vitest"
import { mcp } from "wakeline/tools"
import { eventsOf, workbench } from "../workbench.ts"

const here = (file) => path.join(import.meta.dirname, file)
const script = (name) => here(`../../../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`)

export const reference = (name, ...args) => ({ command: process.execPath, args: [script(name), ...args] })

export const unruly = (mood = "usual", more = {}) => ({
  command: process.execPath,
  args: [here("unruly-server.mjs"), mood],
  ...more,
})

/** The reference server over `streamableHttp` or `sse`. */
export const listening = async (transport, port = 0) => {
  const child = spawn(process.execPath, ["--import", here("on-loopback.mjs"), script("everything"), transport], {
    env: { PORT: String(port) },
    stdio: ["ignore", "pipe", "ignore"],
  })
  const exited = once(child, "exit")
  const kill = () => child.kill("SIGKILL") && exited
  onTestFinished(kill)

  const bound = await new Promise((resolve) =>
    child.stdout.on("data", (text) => String(text).replace(/port (\d+)/, (_, port) => resolve(Number(port)))),
  )
  return { port: bound, kill, url: `http://127.0.0.1:${bound}/${transport === "sse" ? "sse" : "mcp"}` }
}

/** A real agent that has only these servers, which start in a new directory. */
export const connected = async (servers, options = {}) => {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "wakeline-mcp-")))
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }))
  const { runtime, agent, call, open } = await workbench({}, { use: [mcp({ servers, cwd })], ...options })

  const lines = (file) => fs.readFileSync(path.join(cwd, file), "utf8").trim().split("\n")
  return {
    runtime,
    agent,
    call,
    open,
    cwd,
    pids: () => lines("pids").map(Number),
    received: (method) =>
      lines("received.jsonl")
        .map(JSON.parse)
        .filter((message) => message.method === method),
    headers: async () => (await eventsOf(agent)).filter(({ type }) => type === "header.set"),
  }
}
