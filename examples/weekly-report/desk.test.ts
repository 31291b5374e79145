import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { expect, onTestFinished, test } from "vitest"
import { textOf } from "wakeline"
import { scriptedModel, testClock } from "wakeline/testing"
import { ask, openDesk, subscribeReader } from "./desk.ts"

const WEEK = 7 * 86_400_000
const csv = fileURLToPath(new URL("sales.csv", import.meta.url))
const call = (name, input) => ({ calls: [{ name, input }] })
const all = (entries) => entries.map(({ content }) => textOf(content)).join("\n")

const desk = async (options) => {
  const runtime = await openDesk({ db: ":memory:", csv, ...options })
  onTestFinished(() => runtime.close())
  return runtime
}

test("a report comes each week across a restart, and follows what the reader said in another session", async () => {
  // A scripted orchestrator that only repeats what it is shown of its memory.
  const model = scriptedModel(({ latest, messages }) =>
    all(latest).includes("I prefer")
      ? call("memory", { action: "write", key: "style", text: "UNITS FIRST" })
      : (/"style": "(.*)"/.exec(all(messages))?.[1] ?? "as usual"),
  )
  const folder = mkdtempSync(join(tmpdir(), "weekly-report-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const [clock, reports] = [testClock(), []]
  const start = async () => {
    const runtime = await desk({ db: join(folder, "db"), model, clock, deliver: (report) => reports.push(report) })
    await subscribeReader(runtime, "0 9 * * MON", "UTC")
    return runtime
  }

  const first = await start()
  await clock.advance(WEEK)
  await ask(first, "I prefer units first.")
  await first.close()
  await start()
  await clock.advance(WEEK)
  expect(reports).toEqual(["as usual", "UNITS FIRST"])
})

test.each([
  ["analyst", "inspect_csv skill", "sales-analysis"],
  ["writer", "skill", "house-style"],
])("the %s has only its own tools and skills", async (agent, tools, skill) => {
  // Scripted: the orchestrator passes on what the child says it has.
  const model = scriptedModel(({ system, step, latest, messages, tools }) => {
    if (system.startsWith("You produce")) return step === 0 ? call("task", { agent, prompt: "Go" }) : all(latest)
    return `${tools.map(({ name }) => name).join(" ")}; ${all(messages).match(/(?<=^- )[\w-]+(?=:)/gm)};`
  })
  expect(await ask(await desk({ model }), "Go")).toMatch(new RegExp(`^${tools}; ${skill};`))
})
