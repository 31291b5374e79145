// Runs wakeline beside its peers, and prints one Markdown table. docs/performance.md has the method.

import { mkdtempSync, rmSync } from "node:fs"
import { join, resolve } from "node:path"
import { parseArgs } from "node:util"
import { CONTENDERS } from "./contenders/index.ts"
import { type Line, table } from "./harness/line.ts"
import { describeMachine } from "./harness/machine.ts"
import { compile, DIST, installPeers } from "./harness/prepare.ts"
import { FULL, QUICK } from "./harness/row.ts"
import { Runner } from "./harness/runner.ts"
import { serve } from "./harness/server.ts"
import { agentsRow } from "./workloads/agents.ts"
import { httpRow } from "./workloads/http.ts"
import { idleRow } from "./workloads/idle.ts"
import { latencyRow } from "./workloads/latency.ts"
import { compactedRow, openRow } from "./workloads/open.ts"
import { replayRow } from "./workloads/replay.ts"
import { startupRow } from "./workloads/startup.ts"
import { streamRow } from "./workloads/stream.ts"
import { timersRow } from "./workloads/timers.ts"
import { longRow, turnRow } from "./workloads/turn.ts"

const ROWS = {
  turn: turnRow,
  long: longRow,
  http: httpRow,
  agents: agentsRow,
  latency: latencyRow,
  idle: idleRow,
  timers: timersRow,
  open: openRow,
  compacted: compactedRow,
  replay: replayRow,
  stream: streamRow,
  startup: startupRow,
}

const USAGE = `Usage: bench [ROW...] [--only CONTENDER,...] [--repeats N] [--quick] [--profile DIR]

Rows: ${Object.keys(ROWS).join(", ")}
Contenders: ${Object.keys(CONTENDERS).join(", ")}`

/** The keys that were asked for, in the table's order, or all of them. */
const choose = <K extends string>(known: Record<K, unknown>, asked: ReadonlyArray<string>): ReadonlyArray<K> => {
  const unknown = asked.find((name) => !Object.hasOwn(known, name))
  if (unknown !== undefined) throw new Error(`"${unknown}" is not known.\n\n${USAGE}`)
  return (Object.keys(known) as Array<K>).filter((name) => asked.length === 0 || asked.includes(name))
}

const main = async (): Promise<void> => {
  const { values: flags, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: "string" },
      repeats: { type: "string" },
      quick: { type: "boolean" },
      profile: { type: "string" },
      help: { type: "boolean" },
    },
  })
  if (flags.help) return console.log(USAGE)

  const rows = choose(ROWS, positionals)
  const contenders = choose(CONTENDERS, flags.only?.split(",") ?? [])
  if (!/^[1-9]\d*$/.test(flags.repeats ?? "1")) throw new Error("--repeats takes a whole number from 1.")

  if (contenders.some((name) => name === "pi" || name.startsWith("langgraph"))) installPeers()
  await compile()

  const stop = new AbortController()
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort())

  const machine = describeMachine()
  const server = await serve()
  // Not the system's temporary directory, which may be in memory, where a sync costs nothing.
  const scratch = mkdtempSync(join(DIST, "scratch-"))
  const runner = new Runner({
    sizes: flags.quick ? QUICK : FULL,
    contenders,
    repeats: flags.repeats ? Number(flags.repeats) : flags.quick ? 1 : undefined,
    profiles: flags.profile && resolve(flags.profile),
    scratch,
    server,
    signal: stop.signal,
  })

  const lines: Array<Line> = []
  try {
    for (const row of rows) lines.push(...(await ROWS[row](runner)))
  } finally {
    server.close()
    rmSync(scratch, { recursive: true, force: true })
    // What was measured before a failure is still worth having.
    const command = ["pnpm bench", ...process.argv.slice(2)].join(" ")
    console.log(`- \`${command}\`, ${new Date().toISOString().slice(0, 10)}\n${machine}\n\n${table(lines)}`)
  }
}

await main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
