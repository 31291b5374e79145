import * as fs from "node:fs"
import * as path from "node:path"
import { expect, test } from "vitest"
import { callAll, failure, warningsOf } from "../workbench.ts"
import { connected, listening, reference } from "./support.ts"

const slowly = (duration) => ["mcp__all__trigger-long-running-operation", { duration, steps: duration * 10 }]

const progressOf = (agent) => {
  const texts = []
  agent.ctx.on((event) => event.type === "tool.progress" && texts.push(event.text))
  return texts
}

test("text, images, resources and progress arrive, and the session replays with the server gone", async () => {
  const { runtime, agent, call } = await connected({ all: reference("everything") })
  const progress = progressOf(agent)

  const [sum, image, links, resource] = await callAll(agent, [
    { name: "mcp__all__get-sum", input: { a: 2, b: 3 } },
    { name: "mcp__all__get-tiny-image", input: {} },
    { name: "mcp__all__get-resource-links", input: { count: 1 } },
    { name: "mcp__all__get-resource-reference", input: {} },
  ]).then((results) => results.toSorted((a, b) => a.call.localeCompare(b.call)))
  expect(sum.text).toContain("is 5")
  expect(image.content).toContainEqual(expect.objectContaining({ type: "image", mediaType: "image/png" }))
  expect(links.content[1].text).toMatch(/^Resource link demo:/)
  expect(resource.content[1].text).toMatch(/^Resource demo:.*\n.*plaintext/)
  expect(await call("mcp__all__get-sum", { a: "two" })).toMatchObject(failure(/validation/i))

  await call(...slowly(0.3))
  expect(progress[0]).toBe("1/3\n")

  await agent.close()
  await expect(runtime.replay(agent.id)).resolves.toBeDefined()
})

test("an agent writes through the filesystem server, and its read-only child only reads", async () => {
  const { agent, call, cwd } = await connected({ fs: reference("filesystem", ".") }, { permissions: "workspace" })
  const file = path.join(cwd, "note.txt")
  await call("mcp__fs__write_file", { path: file, content: "first" })

  const child = await agent.spawn({ permissions: "read-only" })
  expect(await call("mcp__fs__read_text_file", { path: file }, child)).toMatchObject({ text: "first" })
  expect(await call("mcp__fs__write_file", { path: file, content: "x" }, child)).toMatchObject(failure(/read-only/))
  expect(fs.readFileSync(file, "utf8")).toBe("first")
  expect(await warningsOf(agent)).toEqual([])
})

test.each([
  ["http", "streamableHttp"],
  ["sse", "sse"],
])("over %s, a death in a call leaves its outcome unknown, and a later call reconnects", async (type, transport) => {
  const server = await listening(transport)
  const { agent, call } = await connected({ all: { type, url: server.url } })
  const echo = () => call("mcp__all__echo", { message: "hi" })
  expect(await echo()).toMatchObject({ text: "Echo: hi" })

  agent.ctx.on((event) => event.type === "tool.progress" && server.kill())
  expect(await call(...slowly(60))).toMatchObject(failure(/was lost.*outcome is unknown/))
  expect(await echo()).toMatchObject(failure(/did not run.*ECONNREFUSED/))

  await listening(transport, server.port)
  expect((await echo()).content.map(({ text }) => text)).toEqual(["Echo: hi", expect.stringContaining("anew")])
})

test("a call to an HTTP server that has forgotten the session did not run, and the next one does", async () => {
  const server = await listening("streamableHttp")
  const { call } = await connected({ all: { url: server.url } })
  await call("mcp__all__echo", { message: "hi" })
  await server.kill()
  await listening("streamableHttp", server.port)

  expect(await call("mcp__all__echo", { message: "hi" })).toMatchObject(failure(/did not run.*HTTP 400/))
  expect(await call("mcp__all__echo", { message: "hi" })).toMatchObject({ text: "Echo: hi" })
})
