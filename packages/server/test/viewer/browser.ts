// A real Chromium, pointed at a server on loopback.
import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { type Browser, chromium, type Page } from "playwright-core"
import { test as base, expect, onTestFinished } from "vitest"

const NAMES = ["chromium", "chromium-browser", "google-chrome"]
const MISSING = "The viewer's tests need Chromium. Install it, or set WAKELINE_CHROMIUM to its program."
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
]

const executablePath =
  process.env.WAKELINE_CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  )

const isSkipped = executablePath === undefined && process.env.CI !== "true"
if (isSkipped) process.stderr.write(`${MISSING} They are skipped.\n`)

let browser: Promise<Browser> | undefined

/** A test that needs Chromium. Without it, the test is skipped, or with `CI=true` fails. */
export const test = base
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads from this pattern which fixtures are needed
  .extend("closesBrowser", { scope: "file", auto: true }, ({}, { onCleanup }) =>
    onCleanup(async () => {
      await (await browser)?.close()
      browser = undefined
    }),
  )
  .skipIf(isSkipped)

/** A new tab at this address. The test fails if the page throws, breaks its policy or calls another server. */
export const visit = async (url: string): Promise<Page> => {
  if (executablePath === undefined) throw new Error(MISSING)
  browser ??= chromium.launch({ executablePath, args: QUIET })
  const page = await (await browser).newPage({ viewport: { width: 1280, height: 800 } })

  const faults: Array<string> = []
  page.on("pageerror", (error) => faults.push(error.message))
  page.on(
    "console",
    (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()),
  )
  page.on("request", (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()))
  onTestFinished(async () => {
    await page.close()
    expect(faults).toEqual([])
  })

  await page.goto(url)
  return page
}
