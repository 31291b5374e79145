import { expect, test } from "vitest"
import { callAll, eventsOf, failure, workbench } from "./workbench.ts"

test("a command with an argument that bash does not have is not run", async () => {
  const { call, exists } = await workbench()

  const result = await call("bash", { command: "touch made", workdir: "build" })

  expect(result).toMatchObject(failure(/It takes command, .*and not workdir/))
  expect(exists("made")).toBe(false)
})

test("every built-in tool refuses an argument that it does not have", async () => {
  const { agent } = await workbench({ ".agents/skills/tidy/SKILL.md": "---\ndescription: Tidies\n---\nTidy." })
  const [{ text }] = await callAll(agent, [{ name: "none", input: {} }])
  const names = /Use one of: (.*)\./.exec(text)[1].split(", ")

  const results = await callAll(
    agent,
    names.map((name) => ({ name, input: { stray: 1 } })),
  )

  expect(names).toEqual(expect.arrayContaining(["bash", "task", "notes"]))
  expect(results).toMatchObject(names.map(() => failure(/stray: is unexpected/)))
})

test("the tool and its hooks get corrected arguments, and the log keeps what the model sent", async () => {
  const { agent, call, runtime } = await workbench({ "a.txt": "one\ntwo\nthree\n" })
  const seen = []
  const see = ({ input }) => void seen.push(input)
  agent.ctx.hook({ beforeTool: see, afterTool: see })
  const sent = { path: "a.txt", offset: "2", limit: null }

  const { text } = await call("read_file", sent)

  expect(text).toMatch(/^\s*2\W+two/)
  expect(seen).toEqual(Array(2).fill({ path: "a.txt", offset: 2 }))
  expect(JSON.stringify(await eventsOf(agent))).toContain(JSON.stringify(sent))
  await runtime.replay("bench")
})
