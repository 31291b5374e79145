import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname } from "node:path"
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest"
import { codingTools } from "wakeline/tools"
import { calls, stage, tempPath } from "../../runtime/test/support.ts"
import { ask, eventually, failure, isAlive, workbench } from "./workbench.ts"

const STUBBORN = "trap '' TERM; (sleep 300 & echo $! > grandchild; wait) & echo $$ > shell; wait"

describe("bash", () => {
  it("gives stdout and stderr in order, from the workspace", async () => {
    const { call, cwd } = await workbench()
    const result = await call("bash", { command: "pwd; echo two >&2; echo three; echo four > /dev/stderr" })
    expect(result).toMatchObject({ isError: false, text: `${cwd}\ntwo\nthree\nfour\n` })
  })

  it("does not run unasked when its cwd appears between the check and the start", async () => {
    const { agent, call, write, exists } = await workbench({}, { permissions: "workspace" })
    agent.ctx.on(({ type }) => type === "tool.started" && write("late/a", ""))
    const result = await call("bash", { command: "touch ran", cwd: "late", unconfined: "to test" })
    expect(result).toMatchObject(failure(/late does not exist/))
    expect([exists("late"), exists("late/ran")]).toEqual([true, false])
  })

  it("has no input, no editor to wait for and no key", async () => {
    vi.stubEnv("ANTHROPIC_API_KEY", "secret")
    vi.stubEnv("EDITOR", "sleep 300")
    onTestFinished(() => vi.unstubAllEnvs())
    const { call } = await workbench()
    expect((await call("bash", { command: "cat; $EDITOR; echo -n $ANTHROPIC_API_KEY" })).text).toBe("(no output)")
  })

  it("reports an exit code or a signal as an error, with the output", async () => {
    const { call } = await workbench()
    expect(await call("bash", { command: "echo bad; exit 3" })).toMatchObject(failure(/^bad\n\[Exit code 3\]$/))
    expect(await call("bash", { command: "kill -KILL $$" })).toMatchObject(failure(/SIGKILL/))
    expect(await call("bash", { command: "echo last; kill -TERM 0" })).toMatchObject(failure(/last\n.*SIGTERM/))
  })

  it("streams output while it runs, and joins a character that arrives in halves", async () => {
    const { agent, call, write } = await workbench()
    const heard = []
    agent.ctx.on((event) => {
      if (event.type !== "tool.progress") return
      heard.push(event.text)
      write("heard", "")
    })
    const command = String.raw`printf 'a\xf0\x9f'; until [ -e heard ]; do sleep 0.01; done; printf '\x98\x80'`
    expect((await call("bash", { command })).text).toBe("a😀")
    expect(heard).toEqual(["a", "😀"])
  })

  it("keeps the head and tail of a flood, and shows as much as was asked for", async () => {
    const { agent, call } = await workbench()
    const command = "echo first; yes | head -c 50000000; echo last"
    const result = await call("bash", { command, max_output_tokens: 100 })
    expect(result.text).toMatch(/^first\n[\s\S]{200,800}last\n$/)
    expect((await agent.output(result.call)).length).toBeLessThan(10_000_000)
  })

  it("returns when the shell exits, and its jobs live as long as the calling agent", async () => {
    const { agent, call, pidIn } = await workbench()
    const child = await agent.spawn()
    const command = "(while echo noise; do sleep 0.01; done) & echo $! > job; echo started"
    expect((await call("bash", { command }, child)).text).toMatch(/started/)
    await call("bash", { command: "true" }, child)
    const job = await pidIn("job")
    expect(isAlive(job)).toBe(true)

    await child.close()
    await eventually(() => expect(isAlive(job)).toBe(false))
  })

  it("kills all that it started at the time-out, also what ignores SIGTERM or has its own group", async () => {
    const { call, pidIn } = await workbench()
    const command = `echo partial; set -m; sleep 300 & echo $! > apart; set +m; ${STUBBORN}`
    expect(await call("bash", { command, timeout_ms: 1000 })).toMatchObject(failure(/partial\n[\s\S]*raise timeout_ms/))
    const pids = await Promise.all(["apart", "shell", "grandchild"].map(pidIn))
    await eventually(() => expect(pids.filter(isAlive)).toEqual([]))
  })

  it("ends a job in a group of its own with its agent, though other commands have come and gone", async () => {
    const { agent, call, pidIn } = await workbench()
    for (const command of ["true", "true", "set -m; sleep 300 &> /dev/null & echo $! > apart", "true", "true"]) {
      await call("bash", { command })
    }
    const job = await pidIn("apart")
    expect(isAlive(job)).toBe(true)
    await agent.close()
    await eventually(() => expect(isAlive(job)).toBe(false))
  })

  it("kills all that it started when the turn is cancelled", async () => {
    const { agent, pidIn } = await workbench()
    const receipt = await ask(agent, [{ name: "bash", input: { command: STUBBORN } }])
    const pids = await Promise.all(["shell", "grandchild"].map(pidIn))
    await agent.cancel()
    expect((await receipt.result()).reason).toBe("cancelled")
    expect(pids.filter(isAlive)).toEqual([])
  })

  it("refuses a command that the system could not start", async () => {
    const { call } = await workbench()
    expect(await call("bash", { command: "echo \0" })).toMatchObject(failure(/NUL/))
    expect(await call("bash", { command: `: ${"x".repeat(200_000)}` })).toMatchObject(failure(/write_file/))
  })
})

describe.runIf(process.platform === "linux")("bash where the sandbox does not work", () => {
  const touch = { command: "touch ran" }

  beforeEach(() => {
    const bin = fs.mkdtempSync(`${tmpdir()}/wakeline-bin-`)
    fs.writeFileSync(`${bin}/bwrap`, "#!/bin/sh\necho No permissions >&2; exit 1", { mode: 0o755 })
    vi.stubEnv("PATH", `${bin}:${process.env.PATH}`)
    return () => {
      vi.unstubAllEnvs()
      fs.rmSync(bin, { recursive: true })
    }
  })

  it.each([
    ["is read-only", { permissions: "read-only" }, /read-only/],
    ["has nobody to ask", { permissions: "workspace", interactive: false }, /approv/i],
  ])("is refused to an agent that %s", async (_, options, why) => {
    const { call, exists } = await workbench({}, options)
    expect(await call("bash", touch)).toMatchObject(failure(why))
    expect(exists("ran")).toBe(false)
  })

  it("is no difference in the replay of a session that was recorded with one", async () => {
    const { runtime } = await stage([calls({ name: "bash", input: { command: "true" } })])
    const use = [codingTools({ cwd: dirname(tempPath()) })]
    // With full permissions it does not ask, as it does not in a sandbox.
    await (await (await runtime.agent({ id: "s", permissions: "full", use })).followup("go")).result()
    await runtime.replay("s", { agent: { permissions: "workspace", use }, compare: ["approvals"] })
  })

  it("runs in workspace mode once the user approves", async () => {
    const { agent, exists } = await workbench({}, { permissions: "workspace" })
    const receipt = await ask(agent, [{ name: "bash", input: touch }])
    await agent.idle()
    const [open] = await agent.asks()
    expect(open.text).toMatch(/no sandbox \(No permissions\).*\ntouch ran/)
    expect(exists("ran")).toBe(false)

    await agent.answer(open.id, true)
    await receipt.result()
    expect(exists("ran")).toBe(true)
  })
})
