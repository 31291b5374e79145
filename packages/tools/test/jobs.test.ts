import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { build } from "esbuild"
import { describe, expect, it, onTestFinished } from "vitest"
import { textOf } from "wakeline"
import { codingTools } from "wakeline/tools"
import { ask, eventsOf, eventually, failure, isAlive, lacksSandbox, workbench } from "./workbench.ts"

const until = (file) => `until [ -e ${file} ]; do sleep 0.02; done`
const background = (command, more = {}) => ({ command, background: true, ...more })

const reports = async (agent) =>
  (await eventsOf(agent))
    .filter(({ type, sender }) => type === "message.queued" && sender.name === "jobs")
    .map(({ kind, content }) => ({ kind, text: textOf(content) }))

describe("a background job", () => {
  it("is listed, read piece by piece and stopped, and lets its agent go idle meanwhile", async () => {
    const { agent, call, pidIn, write } = await workbench()
    const read = async () => (await call("jobs", { action: "read", id: "job-1", wait_ms: 100 })).text
    const command = `echo one; echo $$ > first; ${until("go")}; echo two; echo $$ > second; sleep 300`
    expect((await call("bash", background(command))).text).toMatch(/job-1/)
    await agent.idle()

    const pid = await pidIn("first")
    expect(await read()).toBe("one\n[Running]")
    write("go", "")
    await pidIn("second")
    expect(await read()).toBe("two\n[Running]")
    expect((await call("jobs", { action: "list" })).text).toMatch(/^job-1 \[Running\] echo one/)
    expect(await call("jobs", { action: "read", id: "job-9" })).toMatchObject(failure(/job-1/))

    expect((await call("jobs", { action: "stop", id: "job-1" })).text).toMatch(/\[Stopped\]/)
    expect(isAlive(pid)).toBe(false)
    expect(await reports(agent)).toEqual([])
  })

  it("wakes its idle agent with how it ended", async () => {
    const { agent, call, write } = await workbench()
    await call("bash", background(`${until("go")}; echo broken; exit 2`))
    write("go", "")
    await eventually(async () => expect(await agent.status()).toMatchObject({ turn: 2, state: "idle" }))
    expect(await reports(agent)).toEqual([{ kind: "steer", text: expect.stringMatching(/broken\n\[Exit code 2\]$/) }])
  })

  it("survives a cancel, and then wakes nobody", async () => {
    const { agent, call, pidIn, write } = await workbench()
    await call("bash", background(until("go")))
    await ask(agent, [{ name: "bash", input: { command: "echo $$ > busy; sleep 300" } }])
    await pidIn("busy")
    await agent.cancel()
    write("go", "")
    await eventually(async () => expect(await reports(agent)).toMatchObject([{ kind: "inject" }]))
    expect(await agent.status()).toMatchObject({ turn: 2, working: false })
  })

  it("can be waited for, which takes the place of its message, and keeps the two ends of a flood", async () => {
    const { agent, call, write } = await workbench()
    await call("bash", background(`${until("go")}; echo first; yes | head -c 20000000; echo last`))
    agent.ctx.on(({ type }) => type === "tool.started" && write("go", ""))
    const { text } = await call("jobs", { action: "read", id: "job-1", wait_ms: 50_000 })
    expect(text).toMatch(/^first\n.*were not kept.*last\n\[Exit code 0\]$/s)
    expect(await reports(agent)).toEqual([])
  })

  it("obeys a time-out, belongs to the child that started it, and ends with that child", async () => {
    const { agent, call, pidIn } = await workbench()
    const child = await agent.spawn()
    await call("bash", background("sleep 300", { timeout_ms: 50 }), child)
    await call("bash", background("echo $$ > job; sleep 300"), child)
    const timedOut = { kind: "inject", text: expect.stringMatching(/Timed out/) }
    await eventually(async () => expect(await reports(child)).toEqual([timedOut]))
    expect((await call("jobs", { action: "list" })).text).toBe("(no jobs)")

    const pid = await pidIn("job")
    await child.close()
    expect(isAlive(pid)).toBe(false)
  })
})

describe("a host that is killed", () => {
  const HOST = `
    import { createRuntime } from "wakeline"
    import { scriptedModel } from "wakeline/testing"
    import { codingTools } from "wakeline/tools"
    const [permissions, calls] = process.argv.slice(2)
    const runtime = await createRuntime({ db: "log.db", model: scriptedModel(() => ({ calls: JSON.parse(calls) })) })
    await (await runtime.agent({ id: "killed", permissions, use: [codingTools()] })).followup("go")`

  const leavesNothing = (permissions) => async () => {
    const { at, cwd, exists, runtime } = await workbench({}, { db: "log.db" })
    fs.symlinkSync(new URL("../../../node_modules", import.meta.url), at("../node_modules"))
    const stdin = { contents: HOST, resolveDir: import.meta.dirname }
    const tsconfig = `${import.meta.dirname}/../../../tsconfig.json`
    await build({ stdin, tsconfig, bundle: true, format: "esm", packages: "external", outfile: at("../host.mjs") })

    // A sandbox has its own process ids, so the processes are known by their name.
    const name = `sleeper-${process.pid}-${permissions}`
    const running = () => spawnSync("pgrep", ["-f", name]).stdout.toString().split("\n").filter(isAlive)
    const stubborn = (file) => `trap '' TERM; (touch ${file}; exec -a "$NAME" sleep 300) & wait`
    const calls = [background(stubborn("job")), { command: stubborn("call") }].map((input) => ({ name: "bash", input }))
    const env = { ...process.env, NAME: name, TMPDIR: at("..") }
    const host = spawn(process.execPath, ["../host.mjs", permissions, JSON.stringify(calls)], {
      cwd,
      env,
      stdio: "inherit",
    })
    onTestFinished(() => void host.kill("SIGKILL"))

    await eventually(() => expect([exists("job"), exists("call"), running().length]).toEqual([true, true, 2]))
    host.kill("SIGKILL")
    await once(host, "exit")
    await eventually(() => expect(running()).toEqual([]))

    const agent = await runtime.agent({ id: "killed", permissions, use: [codingTools({ cwd })] })
    await agent.idle()
    expect(await reports(agent)).toMatchObject([{ text: expect.stringMatching(/^job-1 is gone/) }])
    expect(JSON.stringify(await agent.transcript())).toMatch(/job-1 is gone/)
  }

  it("leaves nothing running, and the next one tells the model that its job is gone", leavesNothing("full"))
  it.skipIf(lacksSandbox())("does the same with sandboxed commands", leavesNothing("workspace"))
})
