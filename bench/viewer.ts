// How the viewer's work grows with a session's length and with the number of sessions. The model is scripted.
// Run, after a build and with Chromium installed: npx tsx bench/viewer.ts
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { chromium, type Page } from "playwright-core"
import { createRuntime, type Runtime, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"

/** The built server, since it finds the page's files beside itself. */
const { serve }: typeof import("wakeline/server") = await import(new URL("../dist/lib/server.js", import.meta.url).href)
const built: { createRuntime: typeof createRuntime } = await import(
  new URL("../dist/lib/index.js", import.meta.url).href
)

const SIZES = [
  { steps: 100, sessions: 100 },
  { steps: 2500, sessions: 100_000 },
] as const
const REPEATS = 40
const BATCH = 200

const count = tool({ name: "count", description: "Count", input: { type: "object" }, run: (n) => JSON.stringify(n) })

const fill = async (db: string, steps: number, sessions: number): Promise<void> => {
  const model = scriptedModel(({ step }) =>
    step < steps ? { text: `Step **${step}**`, calls: [{ name: "count", input: { step } }] } : "Done.",
  )
  const runtime = await createRuntime({ db, model, durability: "process" })
  for (let made = 0; made < sessions; made += BATCH) {
    await Promise.all(Array.from({ length: Math.min(BATCH, sessions) }, async () => (await runtime.agent()).close()))
  }
  await (await (await runtime.agent({ id: "long", tools: [count] })).followup("Count")).result()
  await runtime.close()
}

/** The milliseconds of the page's main thread that one `action` takes, on average. */
const costOf = async (page: Page, repeats: number, action: (n: number) => Promise<unknown>): Promise<number> => {
  const session = await page.context().newCDPSession(page)
  await session.send("Performance.enable", { timeDomain: "threadTicks" })
  const used = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0

  const before = await used()
  for (let n = 0; n < repeats; n++) {
    await action(n)
    await page.evaluate("new Promise(requestAnimationFrame)")
  }
  return (1000 * ((await used()) - before)) / repeats
}

const measure = async (page: Page, url: string, runtime: Runtime): Promise<Record<string, number>> => {
  const agent = await runtime.agent({ id: "long", tools: [count] })
  const arrival = (text: string): Promise<void> => page.getByText(text, { exact: true }).last().waitFor()
  const scroll = (id: string, pixels: number): Promise<unknown> =>
    page.evaluate(`document.querySelector("${id}").scrollBy(0, ${pixels})`)

  await page.goto(url)
  const open = await costOf(page, 1, () => page.evaluate("location.hash = 'session=long'").then(() => arrival("Done.")))
  const turn = await costOf(page, REPEATS, async () => (await agent.followup("Again")).result())
  const conversation = await costOf(page, REPEATS, () => scroll(".scroller", -40))
  const list = await costOf(page, REPEATS, () => scroll("#sessions", 100))
  await page.keyboard.press("v")
  const timeline = await costOf(page, REPEATS, () => page.keyboard.press("k"))

  return {
    "Open the session": open,
    "A turn arrives": turn,
    "Scroll the conversation": conversation,
    "Scroll the list": list,
    "Move in the timeline": timeline,
  }
}

const browser = await chromium.launch({ executablePath: process.env.WAKELINE_CHROMIUM ?? "/usr/bin/chromium" })
const results: Array<Record<string, number>> = []
for (const { steps, sessions } of SIZES) {
  const folder = mkdtempSync(join(tmpdir(), "wakeline-bench-"))
  const db = join(folder, "sessions.db")
  await fill(db, steps, sessions)

  const runtime = await built.createRuntime({ db, model: scriptedModel(() => "Noted."), durability: "process" })
  const server = await serve({ runtime, port: 0 })
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } })
  results.push(await measure(page, `${server.url}/#token=${server.token}`, runtime))

  await page.close()
  await server.close()
  await runtime.close()
  rmSync(folder, { recursive: true })
}
await browser.close()

const [small = {}, large = {}] = results
for (const [name, ms] of Object.entries(large)) {
  console.log(`| ${name} | ${ms.toFixed(1)} | ${(ms / (small[name] ?? Number.NaN)).toFixed(1)}× |`)
}
