import { expect, test } from "vitest"
import { codingTools } from "wakeline/tools"
import { eventsOf, eventually, failure, projected, warningsOf, workbench } from "./workbench.ts"

const REVIEWER =
  "---\ndescription: Reviews a diff\ntools: read_file, grep\nskills: [style]\nmodel: small\n---\nBe strict.\n"
const STYLE = { ".agents/skills/style/SKILL.md": "---\ndescription: House style\n---\nNo semicolons.\n" }

/** Makes a call that starts a child, and gives what that child's model was sent. */
const headerOf = async ({ call, runtime }, name, input, caller?) => {
  const { details } = await call(name, input, caller)
  const events = await eventsOf({ events: (options) => runtime.events(details.child, options) })
  const { model, system, sections, tools } = events.find(({ type }) => type === "header.set")
  return {
    model: model.id,
    prompt: [system, ...sections.map(({ text }) => text)].join("\n"),
    tools: tools.map((tool) => tool.name),
  }
}

test.each([
  ["clean", "reviewer.md", REVIEWER],
  ["saved on Windows", "reviewer.MD", `\ufeff${REVIEWER.replace("tools", "Tools").replaceAll("\n", "\r\n")}`],
  ["with lists", "reviewer.md", REVIEWER.replace("read_file, grep", "\n  - read_file\n  - grep")],
])("an agent file (%s) gives a child its persona, skills, tools and model", async (_, file, text) => {
  const bench = await workbench({ [`.agents/agents/${file}`]: text, ...STYLE })

  expect(await headerOf(bench, "task", { agent: "reviewer", prompt: "Look" })).toEqual({
    model: "small",
    prompt: expect.stringMatching(/^Be strict\..*No semicolons\./s),
    tools: ["grep", "read_file"],
  })
  expect(await projected(bench.agent, "agents")).toEqual([expect.stringContaining("- reviewer: Reviews a diff")])
  expect(await warningsOf(bench.agent)).toEqual([])
})

test("a wrong argument of task gets one complaint", async () => {
  const { call } = await workbench()
  const { text } = await call("task", { prompt: "go", background: "yes" })
  expect(text).toMatch(/: background: Expected boolean, actual "yes"\. Correct/)
})

test("each malformed file is reported once, with its path and line, and costs only itself", async () => {
  const { agent, call, write } = await workbench({
    ".agents/agents/good.md": "---\ndescription: Fine\nmodel: inherit\n---\n",
    ".agents/agents/bare.md": "Only a persona.\n",
    ".agents/agents/nested.md": "---\ndescription: Odd\ntools:\n  bash: maybe\n---\n",
    ".agents/agents/README.md": "Our agents.\n",
  })

  expect(await call("task", { agent: "good", prompt: "Go" })).toMatchObject({ isError: false })
  expect(await call("task", { agent: "bare", prompt: "Go" })).toMatchObject(
    failure(/no agent named "bare". Use one of good/),
  )
  expect(await warningsOf(agent)).toEqual([
    expect.stringMatching(/^\.agents\/agents\/bare\.md:1: It has no front matter/),
    expect.stringMatching(/^\.agents\/agents\/nested\.md:3: "tools" cannot be used: Write names/),
  ])

  write(".agents/agents/bare.md", "---\ndescription: Mended\n---\n")
  expect(await call("task", { agent: "bare", prompt: "Go" })).toMatchObject({ isError: false })
})

test("a skill or a tool that is not there is reported, and the child works without it", async () => {
  const { agent, call } = await workbench({
    ".agents/agents/reviewer.md": REVIEWER.replace("read_file", "Reed, WebFetch"),
  })
  expect(await call("task", { agent: "reviewer", prompt: "Look" })).toMatchObject({ isError: false })
  await eventually(async () =>
    expect(await warningsOf(agent)).toEqual([
      expect.stringMatching(/reviewer\.md lists a skill .* no skill named "style"/),
      expect.stringMatching(/reviewer\.md lists tools that it cannot have: Reed\./),
    ]),
  )
})

test("an agent in code has skills too, and replaces a file of its name", async () => {
  const bench = await workbench({ ".agents/agents/reviewer.md": REVIEWER, ...STYLE })
  const agents = { reviewer: { description: "Ours", system: "Be kind.", skills: ["style"] } }
  const caller = await bench.runtime.agent({ use: [codingTools({ cwd: bench.cwd, agents })] })

  const { prompt } = await headerOf(bench, "task", { agent: "reviewer", prompt: "Look" }, caller)
  expect(prompt).toMatch(/^Be kind\..*No semicolons\./s)
})

test("a research child is offered only tools that read", async () => {
  const { tools } = await headerOf(await workbench(), "research", { task: "Look" })
  expect(tools).toContain("read_file")
  expect(["glob", "grep", "read_file", "read_output", "skill"]).toEqual(expect.arrayContaining(tools))
})
