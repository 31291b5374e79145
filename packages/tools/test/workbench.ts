import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import * as path from "node:path"
import { expect, onTestFinished, vi } from "vitest"
import { createRuntime, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { codingTools } from "wakeline/tools"
import { findBackend } from "../src/shell/sandbox/backend.ts"

/** A scripted model that makes the calls that its message lists as JSON, and then says "done". */
export const obedient = scriptedModel(({ latest }) => {
  const calls = /CALLS (\[.*\])/.exec(latest.map(({ content }) => textOf(content)).join("\n"))?.[1]
  return calls ? { calls: JSON.parse(calls) } : "done"
})

/** A real agent with the coding tools, in a new workspace that holds `files`. */
export const workbench = async (
  files = {},
  { protect = [], watch = [], secrets = [], allowHosts = [], db = ":memory:", model = obedient, ...options } = {},
) => {
  const outside = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "wakeline-tools-")))
  const cwd = path.join(outside, "workspace")
  const at = (name) => path.join(cwd, name)
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true })
    fs.writeFileSync(at(name), content)
  }
  fs.mkdirSync(cwd)
  for (const [name, content] of Object.entries(files)) write(name, content)

  const runtime = await createRuntime({ db: db === ":memory:" ? db : at(db), model })
  onTestFinished(async () => {
    await runtime.close()
    fs.rmSync(outside, { recursive: true, force: true })
  })
  const open = (more) =>
    runtime.agent({
      id: "bench",
      permissions: "full",
      use: [codingTools({ cwd, protect, watch, secrets, allowHosts, ...more })],
      ...options,
    })
  const agent = await open()

  return {
    runtime,
    agent,
    /** Opens the session again once its agent is closed, with these options for the tools. */
    open,
    cwd,
    at,
    write,
    /** Writes after the next reply and before its first call, too late for a notice. */
    writeMidStep: (name, content) => {
      const revoke = agent.ctx.hook({
        beforeTool: () => {
          revoke()
          write(name, content)
        },
      })
    },
    read: (name) => fs.readFileSync(at(name), "utf8"),
    exists: (name) => fs.existsSync(at(name)),
    call: async (name, input, caller = agent) => (await callAll(caller, [{ name, input }]))[0],
    /** Waits for a command to write a process id to this file. */
    pidIn: (name) =>
      eventually(() => {
        const text = fs.readFileSync(at(name), "utf8")
        expect(text).toMatch(/^\d+\n$/)
        return Number(text)
      }),
  }
}

/** Has the model make these calls in one reply, and gives the receipt. */
export const ask = (agent, calls) => agent.followup(`CALLS ${JSON.stringify(calls)}`)

/** Has the model make these calls in one reply, and gives their results. */
export const callAll = async (agent, calls) => {
  const results = []
  const revoke = agent.ctx.on((event) => {
    if (event.type === "tool.finished") results.push({ ...event, text: event.content[0]?.text })
  })
  const { reason, error } = await (await ask(agent, calls)).result()
  revoke()
  expect(reason, error).toBe("completed")
  return results
}

export const eventsOf = async (agent) => {
  const events = []
  for await (const event of agent.events({ follow: false })) events.push(event)
  return events
}

export const failure = (pattern) => ({ isError: true, text: expect.stringMatching(pattern) })

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 })

/** Each text that the projection of this name has shown the model. */
export const projected = async (agent, name) =>
  (await eventsOf(agent))
    .filter((event) => event.type === "context.projected" && event.name === name)
    .map(({ text }) => text)

export const warningsOf = async (agent) =>
  (await eventsOf(agent))
    .filter(({ type, name }) => type === "custom" && name === "warning")
    .map(({ data }) => data.text)

export const isAlive = (pid) => /^\s*[^\sZ]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toString())

/** Whether to skip the tests that need a sandbox. CI never does, so that there they fail. */
export const lacksSandbox = () => {
  const found = findBackend(import.meta.dirname)
  if (typeof found !== "string" || process.env.CI) return false
  process.stderr.write(`Skipping the sandbox's tests: ${found}. Install bubblewrap to run them.\n`)
  return true
}
