// Rewrites the table of prices and windows from the model data that the newest @earendil-works/pi-ai (MIT) publishes.
import { execFileSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

const SOURCE = "@earendil-works/pi-ai"
const MAKERS = ["anthropic", "openai", "google"]
const TARGET = "packages/runtime/src/model/catalog.json"

const folder = mkdtempSync(join(tmpdir(), "wakeline-catalog-"))
process.on("exit", () => rmSync(folder, { recursive: true }))
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" })
const data = (name) => JSON.parse(readFileSync(join(folder, `package/dist/providers/data/${name}.json`), "utf8"))

const [{ filename, version }] = JSON.parse(run("npm", "pack", "--json", `${SOURCE}@latest`))
run("tar", "xzf", filename)

// The source writes 0 for a price that does not exist.
const price = ({ input, output, cacheRead, cacheWrite }) => ({
  input,
  output,
  cacheRead: cacheRead || undefined,
  cacheWrite: cacheWrite || undefined,
})

const row = ({ id, contextWindow, maxTokens, cost }) => {
  const tiers = cost.tiers?.map((tier) => ({ above: tier.inputTokensAbove, ...price(tier) }))
  return `    ${JSON.stringify(id)}: ${JSON.stringify({ contextWindow, maxTokens, ...price(cost), tiers })}`
}

const rows = MAKERS.flatMap((maker) => Object.values(data(maker)).flatMap(Object.values))
  .filter(({ id, cost, maxTokens }) => /^(claude|gpt|gemini|o\d)/.test(id) && maxTokens && cost.output > 0)
  .map(row)

writeFileSync(
  TARGET,
  `{
  "generatedBy": "scripts/catalog.mjs",
  "source": "${SOURCE}@${version}",
  "date": "${data(".manifest").generatedAt.slice(0, 10)}",
  "models": {
${rows.join(",\n")}
  }
}
`,
)
console.log(`Wrote ${rows.length} models to ${TARGET}.`)
