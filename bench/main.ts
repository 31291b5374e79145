// Runs wakeline beside its peer, and prints one Markdown table. docs/performance.md has the method.
import { mkdtempSync, rmSync } from "node:fs"
import { join, resolve } from "node:path"
import { parseArgs } from "node:util"
import { type Line, table } from "./harness/line.ts"
import { describeMachine } from "./harness/machine.ts"
import { DIST } from "./harness/paths.ts"
import { compile } from "./harness/prepare.ts"
import type { Row } from "./harness/row.ts"
import { benchFor, type Plan } from "./harness/runner.ts"
import { serve } from "./harness/server.ts"
import { loadRow, ROWS } from "./rows/index.ts"

const USAGE = `Usage: bench [ROW...] [--no-peer] [--repeats N] [--quick] [--profile DIR]

Rows: ${ROWS.join(", ")}`

const main = async (): Promise<void> => {
  const { values: flags, positionals: asked } = parseArgs({
    allowPositionals: true,
    options: {
      "no-peer": { type: "boolean" },
      repeats: { type: "string" },
      quick: { type: "boolean" },
      profile: { type: "string" },
      help: { type: "boolean" },
    },
  })
  if (flags.help) return console.log(USAGE)

  const unknown = asked.find((name) => !ROWS.includes(name))
  if (unknown !== undefined) throw new Error(`There is no row "${unknown}".\n\n${USAGE}`)
  if (!/^[1-9]\d*$/.test(flags.repeats ?? "1")) throw new Error("--repeats takes a whole number from 1.")
  await compile()

  const stop = new AbortController()
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort())

  const machine = describeMachine()
  const server = await serve()
  const plan: Plan = {
    isQuick: flags.quick === true,
    hasPeer: !flags["no-peer"],
    repeats: flags.repeats ? Number(flags.repeats) : flags.quick ? 1 : undefined,
    profiles: flags.profile && resolve(flags.profile),
    // Not the system's temporary directory, which may be in memory.
    scratch: mkdtempSync(join(DIST, "scratch-")),
    server: server.url,
    signal: stop.signal,
  }

  const lines: Array<Line> = []
  try {
    for (const name of ROWS.filter((name) => asked.length === 0 || asked.includes(name))) {
      const row = (await loadRow(name)).row as Row
      lines.push(...(await row(benchFor(name, plan))))
    }
  } finally {
    server.close()
    rmSync(plan.scratch, { recursive: true, force: true })
    // What was measured before a failure is still worth having.
    const command = ["pnpm bench", ...process.argv.slice(2)].join(" ")
    console.log(`- \`${command}\`, ${new Date().toISOString().slice(0, 10)}\n${machine}\n\n${table(lines)}`)
  }
}

await main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
