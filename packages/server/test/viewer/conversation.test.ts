// Reading and driving a session from the conversation's tab.
import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, onTestFinished, vi } from "vitest"
import { postgres } from "../../../../dist/lib/cluster.js"
import { defineModel, tool } from "../../../../dist/lib/index.js"
import { codingTools } from "../../../../dist/lib/tools.js"
import { usePostgres } from "../../../../test/support/postgres.ts"
import { test } from "./browser.ts"
import { button, chosen, host, lastText, listed, never, newDatabase, press, region, send, start } from "./site.ts"

const PHONE = { width: 390, height: 664 }
const cluster = usePostgres()

const calls = (name, ...inputs) => ({ calls: inputs.map((input) => ({ name, input })) })
const echo = (request) => (lastText(request) === "Hang" ? never() : `Heard ${lastText(request)}`)
const ask = async (runtime, id, text) => (await runtime.send(id, "followup", text, { definition: "bot" })).result()
const said = (page, text) => region(page, "Conversation").getByText(text, { exact: true }).waitFor()
const activity = (page, text) => page.getByRole("status").getByText(text, { exact: true }).waitFor()
const queued = (page, text) => region(page, "Queue").getByRole("listitem").filter({ hasText: text })

const isOnScreen = async (page, locator) => {
  const { x, y, width, height } = await locator.boundingBox()
  const screen = page.viewportSize()
  return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height
}

test("streams a reply, shows what has streamed once after a reload, and renders its Markdown", async () => {
  let finish
  const more = new Promise((resolve) => {
    finish = resolve
  })
  const [first, second] = [
    "## Plan\n\nUse **care**",
    " &amp; [docs](https://example.com/a), not [this](javascript:alert(1)) ![a](https://example.com/a.png)\n\n" +
      "```ts\nconst a = 1\n```\n\n| A |\n| - |\n| `<i>` |\n\n<img src=x>",
  ]
  const generate = async (_request, { onDelta }) => {
    onDelta("text.delta", first)
    await more
    onDelta("text.delta", second)
    return {
      content: [{ type: "text", text: first + second }],
      stop: "end",
      usage: { inputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 1 },
    }
  }
  const { runtime, open } = await start({ model: defineModel({ provider: "scripted", id: "scripted", generate }) })
  await runtime.send("s", "followup", "Plan it", { definition: "bot" })

  const page = await open("s")
  const conversation = region(page, "Conversation")
  await conversation.locator("[aria-busy] strong").getByText("care").waitFor()
  await page.reload()
  await conversation.getByRole("heading", { name: "Plan" }).waitFor()

  finish()
  await activity(page, "idle")
  const reply = conversation.locator(".markdown")
  expect(await reply.locator("p").first().innerText()).toMatch(/^Use care & docs, not this \(javascript:alert\(1\)\)/)
  expect(await reply.getByRole("link").allInnerTexts()).toEqual(["docs", "Image: a"])
  expect(await reply.locator("pre .hljs-keyword").innerText()).toBe("const")
  expect(await reply.getByRole("cell").innerText()).toBe("<i>")
  expect(await reply.locator("img").count()).toBe(0)
})

test("folds a call out to its diff, shows a subagent inline, and links items to their event and request", async () => {
  const run = () => ({ content: "Edited.", details: { diff: "@@ -1 +1 @@\n-old\n+new\n" } })
  const { runtime, open } = await start({
    tools: [tool({ name: "edit", description: "Edit", input: { type: "object" }, run })],
    script: (request) => {
      if (lastText(request).includes("Look around")) return "Nothing here"
      return [calls("edit", { path: "a.ts" }), calls("task", { prompt: "Look around" })][request.step] ?? "All done"
    },
  })
  await ask(runtime, "s", "Fix it")
  const page = await open("s")

  await page.getByRole("button", { name: "edit a.ts +1 −1" }).click()
  expect(await page.locator(".added").innerText()).toMatch("+new")
  await page.getByRole("button", { name: /^subagent/ }).click()
  await page
    .getByRole("region", { name: /^Subagent / })
    .getByText("Nothing here")
    .waitFor()

  const edit = page.getByRole("article").filter({ hasText: "a.ts" })
  await edit.getByRole("link", { name: /^#/ }).click()
  await chosen(page, /↳ edit.*Edited/)
  await page.goBack()
  await edit.getByRole("link", { name: "request 2" }).click()
  await region(page, "Request body").getByText("Edited.").first().waitFor()
})

test("a double click approves one call, also when the next appears between the clicks", async () => {
  const ran = []
  const run = ({ n }) => String(ran.push(n))
  const { runtime, open } = await start({
    tools: [tool({ name: "drop", description: "Drop", input: { type: "object" }, approval: true, run })],
    script: ({ step }) => (step === 0 ? calls("drop", { n: "first" }, { n: "second" }) : "Done."),
  })
  await runtime.send("s", "followup", "Go", { definition: "bot" })
  const page = await open("s")

  await button(page, "Approve").click()
  await page.getByRole("form", { name: "approval" }).getByText("second").waitFor()
  await button(page, "Approve").and(page.locator(":enabled")).hover()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })

  await button(page, "Deny").click()
  await said(page, "Done.")
  expect(ran).toEqual(["first"])
})

test("starts a session in an empty database, and shows one that comes to exist", async () => {
  const { runtime, open } = await start({ script: echo })
  const page = await open()
  await send(page, "Hello")
  await said(page, "Heard Hello")
  await listed(page).getByText("Hello").waitFor()

  await page.evaluate(() => location.assign("#session=new-id"))
  await page.getByText('There is no session "new-id"').waitFor()
  await ask(runtime, "new-id", "From elsewhere")
  await said(page, "Heard From elsewhere")
})

test.for(["SQLite", "PostgreSQL"])(
  "shows, edits, withdraws and wakes a parked queue held elsewhere, on %s",
  async (store) => {
    const url = store === "SQLite" ? newDatabase() : await cluster.database()
    const db = () => (store === "SQLite" ? url : postgres(url))
    const agent = await (await host({ db: db(), script: echo })).agent({ id: "s", definition: "bot" })
    await agent.followup("Hang")
    const page = await (await start({ db: db() })).open("s")

    for (const text of ["One", "Two"]) await send(page, text, "followup")
    await queued(page, "Two").getByText("a turn of its own").waitFor()
    await button(page, "Cancel turn").click()
    await activity(page, "parked")
    expect(await button(page, "Cancel turn").count()).toBe(0)

    await queued(page, "One").getByRole("button", { name: "Withdraw" }).dblclick()
    await queued(page, "One").waitFor({ state: "detached" })
    await button(page, "Edit").click()
    await page.getByLabel("Edit the message").fill("Three")
    await press(page, "Enter")
    await queued(page, "Three").waitFor()

    await button(page, "Wake the queue").click()
    await said(page, "Heard Three")
    expect(JSON.stringify(await agent.transcript())).not.toMatch(/One|Two/)
  },
)

test("says before the fork of a subagent, or of a session with no definition, that it cannot go on", async () => {
  const { runtime, open } = await start()
  const root = await runtime.agent({ id: "plain" })
  const child = await root.spawn()
  await (await child.followup("Look")).result()

  for (const [id, reason] of [
    ["plain", "no definition"],
    [child.id, "a fork has no parent"],
  ]) {
    const page = await open(id)
    await button(page, "Fork").click()
    expect(await page.getByRole("dialog").innerText()).toMatch(new RegExp(`it cannot go on.*${reason}`))
    await button(page, "Fork anyway").click()
    await page.getByText("Forked from").waitFor()
    await send(page, "Go on")
    await queued(page, "Go on").getByText("no definition").waitFor()
  }
})

test("a parent answers and cancels its background subagents, and the list marks that it needs a person", async () => {
  const background = (prompt) => ({ prompt, background: true })
  const { runtime, open } = await start({
    script: (request) => {
      const job = JSON.stringify(request.messages[0])
      if (job.includes("Loop")) return never()
      if (job.includes("Ship")) return request.step === 0 ? calls("deploy", { to: "staging" }) : "Shipped"
      return lastText(request) === "Delegate" ? calls("task", background("Loop"), background("Ship")) : "Noted"
    },
  })
  await ask(runtime, "s", "Delegate")
  const page = await open("s")
  const working = region(page, "Subagents at work").getByRole("listitem")

  await activity(page, "waiting for a subagent's approval")
  await listed(page).filter({ hasText: "Delegate" }).getByText("needs you").waitFor()
  await button(page, "Approve").click()
  await working.filter({ hasText: "Ship" }).waitFor({ state: "detached" })
  await activity(page, "a subagent is working")

  await working.getByRole("button", { name: "Cancel" }).click()
  await activity(page, "idle")
  expect((await runtime.overview("s")).subagents).toEqual([])
})

test("survives endless emphasis, returns to the end on G or a send, and says what it cannot reach", async () => {
  const stars = `${"*".repeat(4000)}a${"*".repeat(4000)}`
  const { runtime, open } = await start({
    script: (request) => (lastText(request) === "Delegate" ? calls("task", { prompt: "Look" }) : echo(request)),
  })
  for (const text of ["Delegate", stars, "[Link](https://example.com/?a&amp;b)"]) await ask(runtime, "s", text)
  await runtime.agent({ id: "s", definition: "bot" })
  const page = await open("s")
  await said(page, `Heard ${stars}`)
  expect(await page.getByRole("link", { name: "Link" }).getAttribute("href")).toBe("https://example.com/?a&b")

  for (const comeBack of [() => press(page, "G"), () => send(page, "More")]) {
    await page.locator(".scroller").hover()
    await page.mouse.wheel(0, -1e4)
    await button(page, "↓ Latest").waitFor()
    await comeBack()
    await button(page, "↓ Latest").waitFor({ state: "detached" })
  }

  const child = (await runtime.sessions()).find(({ parent }) => parent === "s")
  await page.evaluate((id) => location.assign(`#session=${id}`), child.id)
  await page.getByRole("heading", { name: "Look" }).waitFor()
  await send(page, "Again")
  await queued(page, "Again").getByText("only its parent can continue it").waitFor()

  await page.evaluate(() => location.assign("#session=.."))
  await page.getByText("A browser cannot ask for the id").waitFor()
})

test("shows a message that waits as mail, and why", async () => {
  const write = async (db) => {
    const before = await host({ db })
    await ask(before, "s", "Hello")
    await before.close()
  }
  const whyNoAgents = "This server has no key."
  const page = await (await start({ write, agents: {}, serving: { whyNoAgents } })).open("s")

  await send(page, "A note", "inject")
  await queued(page, "A note").getByText("An inject starts no turn").waitFor()
  await send(page, "A job", "followup")
  await queued(page, "A job").getByText(whyNoAgents).waitFor()
  await button(page, "Timeline").click()
  expect(await region(page, "Inbox").innerText()).toContain("2 messages stored")

  await button(page, "New session").click()
  await page.getByRole("main").getByText(whyNoAgents).waitFor()
})

test("Enter straight after a search opens the match at its event, and the list has a snippet", async () => {
  const { runtime, open } = await start({ script: echo })
  for (const text of ["Start", "The Needle is here", ...Array(20).fill("Filler")]) await ask(runtime, "old", text)
  await ask(runtime, "new", "Other")
  const page = await open()
  await listed(page).nth(1).waitFor()

  await page.getByRole("searchbox").fill("needle")
  await press(page, "Enter")
  const match = page.locator("[aria-current=true]")
  expect(await match.innerText()).toContain("The Needle is here")
  expect(await isOnScreen(page, match)).toBe(true)
  expect(await listed(page).locator("mark").allInnerTexts()).toEqual(["Needle"])
})

test("charges a subagent to its step, jumps to the most expensive, and counts what has no price", async () => {
  const { runtime, open } = await start({
    prices: { scripted: { input: 1, output: 0, cacheRead: 0, cacheWrite: 0 } },
    script: (request) => {
      if (lastText(request).includes("Read it all")) return { text: "Read", usage: { inputTokens: 1_200_000 } }
      const reply = lastText(request) === "Delegate" ? calls("task", { prompt: "Read it all" }) : { text: "Done" }
      return { ...reply, usage: { inputTokens: 10_000 } }
    },
  })
  for (const text of ["Hello", "Delegate"]) await ask(runtime, "s", text)
  const agent = await runtime.agent({ id: "s", definition: "bot" })
  await (await (await agent.spawn({ model: "unpriced" })).followup("Hello")).result()

  const page = await open("s")
  await page.getByText("$1.23 + 1 request with no price").waitFor()
  await press(page, "$")
  await chosen(page, "Calls task")
  expect(await region(page, "Usage by step").innerText()).toMatch(/Request 2.*\$1\.21\s+\$1\.20 by subagents/s)
})

test("on a phone, messages, the message box and the buttons of a long approval are on the first screen", async () => {
  const command = "npm run step && ".repeat(45)
  const approval = ({ command }) => `Run this command?\n${command}`
  const { runtime, open } = await start({
    tools: [tool({ name: "bash", description: "Run", input: { type: "object" }, approval, run: () => "" })],
    script: () => calls("bash", { command }),
  })
  await runtime.send("s", "followup", "Build the site", { definition: "bot" })
  await runtime.send("s", "followup", "Then publish it")
  const page = await open("s")
  const form = page.getByRole("form", { name: "approval" })

  for (const size of [{ width: 1280, height: 600 }, PHONE]) {
    await page.setViewportSize(size)
    for (const name of ["Approve", "Deny", "Send"]) expect(await isOnScreen(page, button(page, name))).toBe(true)
  }
  expect((await form.textContent()).split(command)).toHaveLength(2)

  await button(page, "Cancel turn").click()
  await form.waitFor({ state: "detached" })
  const message = region(page, "Conversation").getByText("Build the site")
  expect([await isOnScreen(page, message), (await message.boundingBox()).width > 300]).toEqual([true, true])
  await button(page, "Sessions").click()
  await listed(page).click()
  await message.waitFor()
})

test("says that a deleted session is gone, and a send does not bring it back unseen", async () => {
  const { db, runtime, open } = await start({ script: echo })
  await ask(runtime, "s", "Hello")
  const page = await open("s")
  await said(page, "Heard Hello")

  // The page has not heard of the deletion when it sends.
  const held = []
  await page.route("**/overview", (route) => held.push(route))
  await (await host({ db })).delete("s", { force: true })
  await page.getByLabel("Message", { exact: true }).fill("Still there?")
  const refused = page.waitForResponse(/steer$/)
  await press(page, "Enter")
  expect([(await refused).status(), await runtime.sessions()]).toEqual([404, []])

  await page.unrouteAll()
  await page.getByText('The session "s" was deleted').waitFor()
  await button(page, "Start").click()
  await said(page, "Heard Still there?")
  expect(await page.getByText("Heard Hello").count()).toBe(0)
})

test("keeps the draft, the search and the tab over a reload, and asks for the list by pages", async () => {
  const { runtime, open } = await start({ script: echo })
  await Promise.all(Array.from({ length: 60 }, (_, n) => ask(runtime, `s${n}`, `Job ${n}`)))
  const page = await open("s0", { tab: "timeline" })
  const size = async () => listed(page).first().getAttribute("aria-setsize")
  expect(Number(await size())).toBeLessThan(52)
  await page.getByRole("listbox", { name: "Sessions" }).evaluate((list) => list.scrollTo(0, 1e6))
  await expect.poll(size, { timeout: 30_000 }).toBe("60")

  await press(page, "r")
  await page.getByLabel("Message", { exact: true }).fill("Half a thought")
  await page.getByRole("searchbox").fill("job 59")
  await page.reload()
  await region(page, "Request body").waitFor()
  await listed(page).getByText("s59").waitFor()
  expect(await page.getByLabel("Message", { exact: true }).inputValue()).toBe("Half a thought")
  expect(await page.getByRole("searchbox").inputValue()).toBe("job 59")
})

test("shows what a command changed, file by file", async () => {
  const db = newDatabase()
  const cwd = join(dirname(db), "workspace")
  mkdirSync(cwd)
  for (const name of ["port", "run.sh"]) writeFileSync(join(cwd, name), "80\n")
  vi.stubEnv("XDG_DATA_HOME", dirname(db))
  onTestFinished(() => void vi.unstubAllEnvs())

  const command = "sed -i s/0/1/ port; chmod +x run.sh; echo hello > new.txt"
  const agents = { bot: { permissions: "full", use: [codingTools({ cwd, checkpoints: true })] } }
  const script = ({ step }) => (step === 0 ? calls("bash", { command }) : "Done.")
  const { runtime, open } = await start({ db, agents, script })
  await ask(runtime, "s", "Move the port")

  const page = await open("s")
  await page.getByText("+2 −1").click()
  for (const text of ["new.txt · new file", "port", "-80", "+81", "run.sh · new mode 100755"]) await said(page, text)
})
