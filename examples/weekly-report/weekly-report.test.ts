import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { createRuntime, textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { inspect } from "./inspect-csv.ts"
import { readTable } from "./table.ts"
import { reportTeam } from "./team.ts"

const SALES = readFileSync(new URL("sales.csv", import.meta.url), "utf8")

const saved = (content) => {
  const folder = mkdtempSync(join(tmpdir(), "weekly-report-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, "sales.csv"), content)
  return join(folder, "sales.csv")
}

const call = (name, input) => ({ calls: [{ name, input }] })

// A scripted model that knows no number: each role only passes on what it was told.
const model = scriptedModel(({ system, step, latest, messages }) => {
  const told = latest.map(({ content }) => textOf(content)).join("\n")

  if (system.startsWith("You are a data analyst")) {
    if (step === 0) return call("inspect_csv", { sum: "revenue", by: "region" })
    const { total, largest } = JSON.parse(told)
    return `Revenue was ${total}. ${largest[0].name} led with ${largest[0].total}.`
  }
  if (system.startsWith("You write")) {
    const findings = /Findings: (.*)/.exec(textOf(messages[0].content))[1]
    return step === 0 ? findings : `# Weekly sales\n${findings}`
  }

  const [, answer, child] = /^(.*)\n\n\[subagent (\S+)\]$/s.exec(told) ?? []
  return [
    call("task", { agent: "analyst", prompt: "Find the revenue by region." }),
    call("task", { agent: "writer", prompt: `Findings: ${answer}` }),
    call("task", { resume: child, prompt: "Add a heading." }),
    answer,
  ][step]
})

test.each([
  ["the sample", SALES, "Revenue was 7706.95. North led with 3421.05."],
  ["one more sale", `${SALES}2025-03-08,West,Sofa,1,1000\n`, "Revenue was 8706.95. West led with 3971.3."],
])("the report on %s has the file's numbers, after one rework by the same writer", async (_, csv, findings) => {
  const runtime = await createRuntime({ db: ":memory:", model })
  onTestFinished(() => runtime.close())
  const orchestrator = await runtime.agent(reportTeam(saved(csv)))

  const { text } = await (await orchestrator.followup("Write the report.")).result()
  expect(text).toBe(`# Weekly sales\n${findings}`)
  expect(await runtime.sessions()).toHaveLength(3)
})

const byRegion = async (content, decimal?) =>
  inspect(await readTable(saved(content)), { sum: "revenue", by: "region", decimal })

test.each([
  ["a BOM, CRLF and other letter case", "\ufeffRegion,REVENUE\r\nNorth,1200\r\nnorth ,34.5\r\n"],
  ["UTF-16 and tabs", Buffer.from("\ufeffregion\trevenue\r\nNorth\t1200\r\nNorth\t34.5\r\n", "utf16le")],
  ["semicolons and decimal commas", "region;revenue\nNorth;1.200\nNorth;34,50 €\n"],
  ["a title, empty rows and a total", "Sales,\n,\nregion,revenue\nNorth,1234.5\n\nTotal,1234.5\n"],
  ["accounting formats", 'region,revenue\nNorth,"$1,300.00"\nNorth,($65.50)\n'],
])("a file with %s is read", async (_, content) => {
  expect(await byRegion(content)).toMatchObject({ total: 1234.5, largest: [{ name: "North", total: 1234.5 }] })
})

test.each([
  ["region;revenue\nNorth;1.200\n", /Line 2: "1.200" can be read in two ways/],
  ["region,revenue\nNorth,12\nSouth,soon\n", /Line 3: "soon" is not a number/],
  ["region,revenue\nNorth,1,200.50\n", /Line 2 has more cells than the header/],
  ["region,revenue\nNorth,$1\nSouth,€1\n", /mixes \$ and €/],
  [Buffer.from("region,revenue\nZürich,1\n", "latin1"), /Line 2 is not UTF-8/],
  ["", /no header/],
])("a doubtful file is refused with the reason (%#)", async (content, reason) => {
  await expect(byRegion(content)).rejects.toThrow(reason)
})

test("a stated decimal mark settles the doubt", async () => {
  expect(await byRegion("region;revenue\nNorth;1.200\n", ",")).toMatchObject({ total: 1200 })
})
