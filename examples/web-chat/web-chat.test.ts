import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, onTestFinished } from "vitest"
import { test, visit } from "../../packages/server/test/viewer/browser.ts"
import { BUILT_PACKAGE } from "../../test/support/cli.ts"

const REPLY = /^Hello! I am a scripted model, and I write slowly on purpose\. [^!]* to see an approval\.$/

const start = async (db, wordMs) => {
  const env = { ...process.env, ...BUILT_PACKAGE, ANTHROPIC_API_KEY: "", DB: db, PORT: "0", WORD_MS: String(wordMs) }
  const server = spawn(process.execPath, ["--import", "tsx", join(import.meta.dirname, "server.ts")], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  })
  const exited = once(server, "exit")
  const kill = async () => {
    server.kill("SIGKILL")
    await exited
  }
  onTestFinished(kill)
  const [line] = await once(server.stdout, "data")
  return { url: String(line).match(/http\S+/)[0], kill }
}

const say = async (page, text) => {
  await page.getByLabel("Message").fill(text)
  await page.keyboard.press("Enter")
}

const bubbles = (page) => page.locator("li:not(:empty)").allTextContents()

test("a reply outlives a reload and its process, and is on the page once", { timeout: 120_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), "web-chat-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const db = join(folder, "chats.db")
  // The first server's scripted model is too slow to finish within the test.
  const [first, second] = await Promise.all([start(db, 4000), start(db, 5)])

  const sender = await visit(first.url)
  await say(sender, "Hi")
  await sender.getByText("Hello!").waitFor()
  await sender.close()

  const page = await visit(second.url)
  await page.getByText("Hello!").waitFor()
  await page.reload()
  await page.getByText("Hello! I").waitFor()
  expect(await bubbles(page)).toEqual(["Hi", expect.not.stringContaining("approval")])

  await first.kill()
  await page.getByText("to see an approval.").waitFor()
  expect(await bubbles(page)).toEqual(["Hi", expect.stringMatching(REPLY)])

  await page.getByRole("button", { name: "Stop" }).waitFor({ state: "hidden" })
  await say(page, "Book a table")
  await page.getByText("Book a table for 2 on Friday?").waitFor()
  await page.getByRole("button", { name: "Bob" }).click()
  await say(page, "I am Bob")
  await page.getByText("to see an approval.").waitFor()
  expect(await bubbles(page)).toEqual(["I am Bob", expect.stringMatching(REPLY)])

  await page.getByRole("button", { name: "Ann" }).click()
  await page.getByRole("button", { name: "Approve" }).click()
  await page.getByText("See you on Friday!").waitFor()
  expect(await bubbles(page)).toEqual([
    "Hi",
    expect.stringMatching(REPLY),
    "Book a table",
    "book: Booked for 2 on Friday.See you on Friday!",
  ])
})
