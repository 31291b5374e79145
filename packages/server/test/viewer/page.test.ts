// The page as a whole, and its timeline.
import { expect, onTestFinished } from "vitest"
import { tool } from "../../../../dist/lib/index.js"
import { serve } from "../../../../dist/lib/server.js"
import { askUserTool } from "../../../../dist/lib/tools.js"
import { test, visit } from "./browser.ts"
import { button, chosen, deploy, listed, press, region, rows, send, start, token } from "./site.ts"
import { writeLongSession, writeStory } from "./story.ts"

const timeline = { tab: "timeline" }

test("takes the token out of the address, keeps it over a reload, and says when there are no sessions", async () => {
  const page = await (await start()).open()
  await page.getByText("No sessions yet").waitFor()
  expect(new URL(page.url()).hash).toBe("")

  await page.reload()
  await page.getByText("No sessions yet").waitFor()
})

test("asks for a token, again after a wrong one, and says when a session is unknown", async () => {
  const { server } = await start()
  const page = await visit(`${server.url}/#session=gone`)
  await page.getByLabel("Token").fill("wrong ☃")
  await press(page, "Enter")
  await page.getByText("The server refused that token").waitFor()

  await page.getByLabel("Token").fill(` ${token} `)
  await press(page, "Enter")
  await page.getByText('There is no session "gone"').waitFor()
})

test("finds a session, walks its subagents, scrubs to the inbox and the exact request, and forks", async () => {
  const { runtime, open } = await start({ write: writeStory })
  const page = await open()
  const sessions = listed(page)
  await sessions.waitFor()

  await press(page, "/")
  await page.keyboard.type("no such words")
  await page.getByText("Nothing found").waitFor()
  await page.getByRole("searchbox").fill("LOCKFILE")
  await sessions.click()
  await button(page, "Timeline").click()
  await page.getByRole("searchbox").clear()
  await sessions.filter({ hasText: "List the callers" }).click()
  await rows(page, "In src/total.ts:13.").waitFor()
  await page.getByRole("link", { name: "↑ fix-checkout" }).click()
  await chosen(page, "approval")

  await press(page, "g", "n", "n")
  await chosen(page, "recovered")
  await press(page, "]", "]", "]")
  await rows(page, /steer.*lockfile/).click()
  expect(await region(page, "Inbox").getByRole("listitem").allTextContents()).toEqual([
    expect.stringMatching(/followup.*to staging.*delivered at/),
    expect.stringMatching(/steer.*lockfile.*delivered at/),
  ])

  await press(page, "o", "j", "r")
  await page.getByRole("button", { name: "Raw" }).click()
  expect(await region(page, "Request body").locator("pre").textContent()).toBe(await runtime.request("fix-checkout", 7))
  expect(await region(page, "Usage by step").innerText()).toMatch(
    /Request 7\s+[\d.]+K context\s+\d+% cached\s+\$0\.\d+/,
  )

  await press(page, "f")
  await page.getByLabel("Name").fill("fix-checkout")
  await press(page, "Enter")
  await page.getByRole("dialog").getByRole("alert").waitFor()
  await page.getByLabel("Name").fill("what if/2?")
  await press(page, "Enter")
  await rows(page, "The events above came from fix-checkout").waitFor()
  expect((await runtime.session("what if/2?")).title).toMatch("The checkout total")
})

test("sends, steers, approves and cancels, and shows each as it happens", async () => {
  const { runtime, open } = await start({
    script: ({ step }) => (step % 2 === 0 ? { calls: [{ name: "deploy", input: { to: "staging" } }] } : "Shipped."),
  })
  const agent = await runtime.agent({ id: "live", tools: [deploy] })
  const page = await open("live", timeline)

  await send(page, "Ship it", "followup")
  await page.getByRole("form", { name: "approval" }).getByText("staging").first().waitFor()
  await send(page, "Gently", "steer")
  await region(page, "Inbox").getByText("Gently").waitFor()
  await page.getByRole("button", { name: "Approve" }).click()
  await chosen(page, "End of turn 1")
  expect(JSON.stringify(await agent.transcript())).toMatch(/Ship it.*It is live.*Gently.*Shipped/)

  await agent.followup("Again")
  await page.getByRole("form", { name: "approval" }).waitFor()
  await page.getByRole("button", { name: "Cancel turn" }).click()
  await chosen(page, /cancelled.*End of turn 2/)
  expect(await page.getByRole("form", { name: "approval" }).count()).toBe(0)
})

test("spells out the marks that would reorder what is to be approved", async () => {
  const { runtime, open } = await start({
    script: () => ({ calls: [{ name: "deploy", input: { to: "\u202etset" } }] }),
  })
  const agent = await runtime.agent({ tools: [deploy] })
  await agent.followup("Ship it")

  const shown = await (await open(agent.id)).getByRole("form", { name: "approval" }).innerText()
  expect(shown).toContain("\\u202etset")
  expect(shown).not.toContain("\u202e")
})

test("approves a subagent's call on the subagent's own page", async () => {
  const { runtime, open } = await start({
    script: ({ step }) => (step === 0 ? { calls: [{ name: "deploy" }] } : "Shipped."),
  })
  const root = await runtime.agent({ tools: [deploy], interactive: "tree" })
  const child = await root.spawn()
  const receipt = await child.followup("Ship it")

  await (await open(child.id)).getByRole("button", { name: "Approve" }).click()
  expect((await receipt.result()).text).toBe("Shipped.")
})

test("answers a question with one of its options, or in other words", async () => {
  const { runtime, open } = await start({
    script: ({ step }) =>
      step < 2
        ? { calls: [{ name: "ask_user", input: { question: `Colour ${step}?`, options: ["red"] } }] }
        : "Painted.",
  })
  const agent = await runtime.agent({ use: [askUserTool()] })
  const receipt = await agent.followup("Paint it")
  const page = await open(agent.id)
  const question = page.getByRole("form", { name: "question" })

  await question.getByRole("button", { name: "red" }).click()
  await question.getByText("Colour 1?").waitFor()
  await question.getByRole("textbox").pressSequentially("a kind of green")
  await press(page, "Enter")
  await receipt.result()
  expect(JSON.stringify(await agent.transcript())).toMatch(/"text":"red".*"text":"a kind of green"/)
})

test("says when nobody runs a turn, until it is resumed", async () => {
  const { runtime, open } = await start({ script: () => new Promise(() => {}) })
  const agent = await runtime.agent({ id: "left" })
  await agent.followup("Think")
  const status = (await open("left")).getByRole("status")
  await status.getByText("asking the model").waitFor()

  await agent.close()
  await status.getByText("waiting to be resumed").waitFor()
  await runtime.agent({ id: "left" })
  await status.getByText("asking the model").waitFor()
})

test("keeps a draft while the server is away, and then resumes after the last event it had", async () => {
  const { runtime, server, open } = await start()
  const agent = await runtime.agent({ id: "live" })
  await (await agent.followup("Before")).result()
  const page = await open("live", timeline)
  await chosen(page, "End of turn 1")
  const { seq } = await agent.status()

  await server.close()
  await page.getByLabel("Message", { exact: true }).fill("Draft")
  await press(page, "Enter")
  await page.locator("form").getByText("The server cannot be reached").waitFor()
  await (await agent.followup("Meanwhile")).result()

  const resumed = page.waitForRequest(/events\?/)
  const again = await serve({ runtime, port: Number(new URL(server.url).port), token })
  onTestFinished(() => again.close())
  expect((await resumed).headers()["last-event-id"]).toBe(String(seq))
  await chosen(page, "End of turn 2")
  expect(await page.getByRole("alert").count()).toBe(0)
  await press(page, "Enter")
  await chosen(page, "End of turn 3")
  expect(await rows(page, /steer.*Draft/).count()).toBe(1)
})

test("shows markup as text, wherever a session has it", async () => {
  const markup = '<b id="marked">bold</b> &amp;'
  const { runtime, open } = await start({
    script: ({ step }) =>
      step === 0 ? { text: markup, calls: [{ name: "echo", input: { [markup]: markup } }] } : markup,
  })
  const run = () => ({ content: markup, details: { diff: `@@\n+${markup}` } })
  const echo = tool({ name: "echo", description: markup, input: { type: "object" }, run })
  const agent = await runtime.agent({ id: markup, system: markup, tools: [echo] })
  await (await agent.followup(markup)).result()

  const page = await open(markup)
  await region(page, "Conversation").getByRole("button", { name: "echo" }).click()
  await region(page, "Conversation").getByText(`+${markup}`).waitFor()
  expect(await page.locator("#marked").count()).toBe(0)

  await press(page, "v")
  await chosen(page, "End of turn 1")
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe(markup)
  for (let { seq } = await agent.status(); seq > 0; seq--) {
    expect(await page.locator("#marked").count()).toBe(0)
    await press(page, "k")
  }
  await press(page, "G", "r")
  await region(page, "Request body").getByText(markup).first().waitFor()
  expect(await page.locator("#marked").count()).toBe(0)
})

test("lists its keys, and follows the system's theme until another is chosen", async () => {
  const page = await (await start()).open()
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128)
  await page.getByText("No sessions yet").waitFor()
  await press(page, "?")
  await page.getByRole("dialog").getByText("Fork from here").waitFor()
  await press(page, "Escape")
  await page.getByRole("dialog").waitFor({ state: "detached" })

  expect(await isDark()).toBe(false)
  await page.emulateMedia({ colorScheme: "dark" })
  expect(await isDark()).toBe(true)
  await press(page, "t")
  await page.reload()
  expect(await isDark()).toBe(false)
})

test("holds a screenful of elements at 10,000 events, and links to any of them", async () => {
  const page = await (await start({ write: writeLongSession })).open("long")
  const conversation = region(page, "Conversation")
  await conversation.getByText("Done.").waitFor()
  for (let pages = 0; pages < 4; pages++) await conversation.getByRole("button", { name: "Show earlier" }).click()
  expect(await conversation.getByRole("article").count()).toBe(180)

  await press(page, "v")
  await chosen(page, "End of turn 1")
  expect(Number(await page.getByRole("slider").inputValue())).toBeGreaterThan(10_000)

  await page.getByRole("slider").fill("5000")
  await page.waitForURL(/at=5000/)
  await page.reload()
  await chosen(page, /^5000/)
  expect(await page.locator("*").count()).toBeLessThan(1500)

  await press(page, "v")
  expect(await conversation.locator("[aria-current=true]").innerText()).toMatch(/"n":124\d/)
  expect(await page.locator("*").count()).toBeLessThan(1500)
})
