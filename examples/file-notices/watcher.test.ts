import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { createRuntime, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { codingTools } from "wakeline/tools"
import { directoryWatcher } from "./watcher.ts"

it("the agent hears of the user's changes once, and not of its own", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "wakeline-example-"))
  const write = { name: "write_file", input: { path: "port.txt", content: "80\n" } }
  const replies = [{ calls: [write] }, "Written.", "The port and a log."]
  const model = scriptedModel(() => replies.shift())
  const runtime = await createRuntime({ db: ":memory:", model })
  onTestFinished(async () => {
    await runtime.close()
    rmSync(cwd, { recursive: true })
  })
  const agent = await runtime.agent({ use: [codingTools({ cwd, watcher: directoryWatcher(cwd) })] })
  await (await agent.followup("Set the port.")).result()

  writeFileSync(join(cwd, "port.txt"), "8080\n")
  writeFileSync(join(cwd, "build.log"), "failed\n")
  for await (const event of agent.events()) if (JSON.stringify(event).includes("build.log")) break
  await (await agent.followup("What has changed?")).result()

  const notices = (await agent.transcript()).filter(({ source }) => source === "inject")
  expect(notices.map(({ content }) => textOf(content))).toEqual([
    expect.stringMatching(/2 files changed.*\n- changed: port.txt\n@@.*\n-80\n\+8080\n- created: build.log/),
  ])
})
