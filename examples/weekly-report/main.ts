import { fileURLToPath } from "node:url"
import { parseArgs } from "node:util"
import { anthropic } from "wakeline"
import { ask, openDesk, REQUEST, subscribeReader } from "./desk.ts"
import { readTable } from "./table.ts"

const main = async (): Promise<void> => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      tell: { type: "string" },
      cron: { type: "string" },
      db: { type: "string", default: "weekly-report.db" },
    },
  })
  const [csv = fileURLToPath(new URL("sales.csv", import.meta.url))] = positionals
  // A file that cannot be read should cost no model call.
  await readTable(csv)

  const runtime = await openDesk({
    db: values.db,
    model: anthropic(),
    csv,
    deliver: values.cron === undefined ? undefined : console.log,
    trace: console.error,
  })
  try {
    if (values.cron === undefined) return console.log(await ask(runtime, values.tell ?? REQUEST))

    const { next } = await subscribeReader(runtime, values.cron, Intl.DateTimeFormat().resolvedOptions().timeZone)
    console.error(`The next report is due on ${new Date(next)}. Ctrl-C stops, and the next start catches up.`)
    const stayAlive = setInterval(() => {}, 60_000)
    await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve))
    clearInterval(stayAlive)
  } finally {
    await runtime.close()
  }
}

await main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
