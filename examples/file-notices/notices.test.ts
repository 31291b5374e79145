import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { createRuntime, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { tailNotices } from "./notices.ts"

it("many saves wake no model, and the next question comes with the latest alone", async () => {
  const directory = mkdtempSync(join(tmpdir(), "wakeline-example-"))
  const log = join(directory, "build.log")
  const requests = []
  const model = scriptedModel(({ messages }) => {
    requests.push(messages.map(({ content }) => textOf(content)))
    return "It failed."
  })
  const runtime = await createRuntime({ db: ":memory:", model })
  onTestFinished(async () => {
    await runtime.close()
    rmSync(directory, { recursive: true })
  })
  const agent = await runtime.agent({ use: [tailNotices(log)] })

  for (const stage of ["compiling", "testing", "2 tests failed"]) {
    writeFileSync(`${log}.tmp`, stage)
    renameSync(`${log}.tmp`, log)
    for await (const event of agent.events()) {
      if (event.type === "message.queued" && textOf(event.content).endsWith(stage)) break
    }
  }
  expect(requests).toEqual([])

  await (await agent.followup("How is the build?")).result()
  expect(requests).toEqual([[expect.stringMatching(/^<notice.*2 tests failed/s), "How is the build?"]])
})
