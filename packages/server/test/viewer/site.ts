// The page is served by the built library, as it is for a host that has installed the package.
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { Page } from "playwright-core"
import { onTestFinished } from "vitest"
import { createRuntime, subagents, textOf, tool } from "../../../../dist/lib/index.js"
import { serve } from "../../../../dist/lib/server.js"
import { scriptedModel } from "../../../../dist/lib/testing.js"
import { visit } from "./browser.ts"

export const token = "a+b/c=d"

export const deploy = tool({
  name: "deploy",
  description: "Deploy",
  input: { type: "object" },
  approval: true,
  run: () => "It is live",
})

/** The text of the last message of a request. */
export const lastText = ({ messages }) => textOf(messages.at(-1).content)

export const never = () => new Promise(() => {})

export const newDatabase = () => {
  const folder = mkdtempSync(join(tmpdir(), "wakeline-viewer-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return join(folder, "sessions.db")
}

/** A runtime with the definition `bot`, and a scripted model. */
export const host = async ({ db, script = () => "Done.", tools = [deploy], ...options }) => {
  const agents = { bot: { tools, use: [subagents()], interactive: "tree" } }
  const runtime = await createRuntime({ db, model: scriptedModel(script), durability: "process", agents, ...options })
  onTestFinished(() => runtime.close())
  return runtime
}

/** Serves a new runtime, after `write` has filled its database. */
export const start = async ({ db = newDatabase(), write = async (_db) => {}, serving = {}, ...options } = {}) => {
  await write(db)
  const runtime = await host({ db, ...options })
  const server = await serve({ runtime, port: 0, token, definition: "bot", ...serving })
  onTestFinished(() => server.close())

  const open = (session?: string, fields = {}) =>
    visit(`${server.url}/#token=${token}${session ? `&${new URLSearchParams({ session, ...fields })}` : ""}`)
  return { db, runtime, server, open }
}

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true })
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true })
export const listed = (page: Page) => page.getByRole("listbox", { name: "Sessions" }).getByRole("option")

export const rows = (page: Page, text?: string | RegExp) =>
  page.getByRole("listbox", { name: "Events" }).getByRole("option").filter({ hasText: text })

/** Waits until the timeline's chosen row has this text. */
export const chosen = (page: Page, text: string | RegExp) =>
  rows(page, text)
    .and(page.getByRole("option", { selected: true }))
    .waitFor()

export const press = async (page: Page, ...keys: Array<string>) => {
  for (const key of keys) await page.keyboard.press(key)
}

/** Sends from the message box, and waits until the box is empty again. */
export const send = async (page: Page, text: string, kind?: string) => {
  if (kind) await page.getByRole("radio", { name: kind }).check()
  await page.getByLabel("Message", { exact: true }).fill(text)
  await press(page, "Enter")
  await page.locator(".composer textarea:placeholder-shown").waitFor()
}
