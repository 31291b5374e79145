import * as fs from "node:fs"
import * as Effect from "effect/Effect"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { textOf, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { codingTools } from "wakeline/tools"
import { modelFor } from "../src/agents/model-names.ts"
import { means } from "../src/agents/tool-names.ts"
import { toolName } from "../src/mcp/names.ts"
import { onDemand } from "../src/mcp/on-demand.ts"
import { eventsOf, failure, projected, warningsOf, workbench } from "./workbench.ts"

const page = (fields, body = "BODY") => `---\n${fields}\n---\n${body}\n`
const agentWith = (fields) => ({ ".claude/agents/team/a.md": page(`name: auditor\ndescription: Audits\n${fields}`) })
const onWindows = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]))

const delegate = async ({ call, runtime }, prompt = "Look") => {
  const { details } = await call("task", { agent: "auditor", prompt })
  return eventsOf({ events: (options) => runtime.events(details.child, options) })
}
const contextOf = async (agent) =>
  (await agent.transcript()).flatMap(({ source, content }) => (source === "context" ? textOf(content) : [])).join("\n")

describe("an agent's restrictions", () => {
  const WATCHED = ["bash", "edit_file", "grep", "read_file", "write_file"]
  const ON_DEMAND = ["mcp__db__query", "mcp__db__drop", "mcp__mail__read_resource"]
  const PAIR = onDemand(["db", "mail"], () =>
    ON_DEMAND.map((name) => ({ tool: { name }, approval: () => false, run: () => Effect.succeed({ content: "ran" }) })),
  )

  it.each([
    ["tools: Read, Grep # for now", "grep read_file"],
    ["tools: Read, Bash(git diff:*, git log:*)", "read_file"],
    ["tools: ['search/codebase', 'db/execute']", "grep read_file"],
    ["tools: []", ""],
    ['tools: "*"\ndisallowedTools: Write, Edit', "bash grep read_file"],
    ["disallowed-tools:\n- Bash(rm *)\n- write_file", "edit_file grep read_file"],
    ["disallowedTools:Bash", "edit_file grep read_file write_file"],
    ["allowed_tools: Read Write\nexcludeTools: [write]", "read_file"],
    ["tools:\n  write: false\n  bash: False", "edit_file grep read_file"],
    ["permission: { edit: deny }", "bash grep read_file"],
    ['permission:\n  "*": deny\n  read: allow\n  grep: ask\n  bash:\n    "*": allow\n    "git *": deny', "read_file"],
  ])("%j leaves it: %s", async (fields, expected) => {
    const events = await delegate(await workbench(onWindows(agentWith(fields))))
    const names = events.find(({ type }) => type === "header.set").tools.map(({ name }) => name)
    expect(names.filter((name) => WATCHED.includes(name)).join(" ")).toBe(expected)
  })

  it.each(["readonly: True # always", "permissionMode: plan", "sandbox_mode: read-only", "disallowedTools: Write"])(
    "%j stops a write",
    async (fields) => {
      const bench = await workbench(agentWith(fields))
      const events = await delegate(bench, 'CALLS [{"name":"write_file","input":{"path":"x","content":""}}]')
      expect(events.find(({ type }) => type === "tool.finished").isError).toBe(true)
      expect(bench.exists("x")).toBe(false)
    },
  )

  it.each(["tools: mcp__db\ndisallowedTools: mcp__db__drop", "tools: db/query", "disallowedTools: db_drop, mcp__mail"])(
    "%j holds for MCP tools that are offered on demand",
    async (fields) => {
      const bench = await workbench(agentWith(fields), { tools: PAIR })
      const calls = ON_DEMAND.map((name) => ({ name: "mcp__call", input: { name } }))

      const finished = (await delegate(bench, `CALLS ${JSON.stringify(calls)}`)).filter(
        ({ type }) => type === "tool.finished",
      )
      expect(finished.map(({ isError }) => isError)).toEqual([false, true, true])
    },
  )

  it.each([
    [["mcp__db__query"], ["mcp__call", "mcp__search"]],
    [["grep"], ["grep"]],
  ])("a child that inherits %j of tools that are offered on demand gets %j", async (inherit, offered) => {
    const { agent } = await workbench({}, { tools: PAIR })
    const child = await agent.spawn({ inherit })
    await (await child.followup("Hello")).result()

    const header = (await eventsOf(child)).find(({ type }) => type === "header.set")
    expect(header.tools.map(({ name }) => name)).toEqual(offered)
  })

  it("in a host's hooks hold for MCP tools that are offered on demand", async () => {
    const { agent, call } = await workbench({}, { tools: PAIR })
    agent.ctx.hook({
      beforeTool: ({ name, input }) => (name === "mcp__db__drop" ? { deny: `Keep ${input.table}.` } : undefined),
      afterTool: ({ name }) => (name === "mcp__db__query" ? { content: "masked" } : undefined),
    })

    expect((await call("mcp__call", { name: "mcp__db__drop", arguments: { table: "users" } })).text).toMatch(
      /Keep users/,
    )
    expect((await call("mcp__call", { name: "mcp__db__query" })).text).toBe("masked")
  })

  it.each(["db", "my.db", "a__b", "claude.ai Gmail", "a-server-whose-name-is-far-too-long-to-fit-in-a-tool-name"])(
    "cover all that the server %j has, however its name was changed",
    (server) => {
      for (const name of [`mcp__${server}`, `mcp__${server}__*`, `${server}/*`]) {
        for (const own of ["drop", "drop.all", "read_resource"]) expect(means(name, toolName(server, own))).toBe(true)
        expect(means(name, toolName("other.db", "drop"))).toBe(false)
      }
    },
  )

  it.each(["maxTurns", "max_steps", "steps"])("%s limits its steps", async (key) => {
    const bench = await workbench(agentWith(`${key}: 1`))
    const events = await delegate(bench, 'CALLS [{"name":"glob","input":{"pattern":"*"}}]')
    expect(events.find(({ type }) => type === "turn.ended").reason).toBe("limit")
  })

  it("warn of a denied name that means no tool, and of no other", async () => {
    const tools = [tool({ name: "deploy", description: "Deploys", input: { type: "object" }, run: () => "ran" })]
    const bench = await workbench(agentWith("disallowedTools: Wirte, Edit, deploy, WebFetch, Skill"), { tools })
    await delegate(bench)
    await vi.waitFor(async () =>
      expect(await warningsOf(bench.agent)).toEqual([expect.stringMatching(/a\.md denies tools .*: Wirte\./)]),
    )
  })

  it("that cannot be enforced or read refuse the agent of that name, and no other", async () => {
    const refused = {
      a: ["blockedPaths: [secrets]", /a\.md:3: "blockedPaths" is a restriction/],
      b: ["hooks:\n  PreToolUse:\n    - matcher: Bash", /b\.md:3: "hooks" is a restriction/],
      c: ["isolation: worktree", /c\.md:3: "isolation"/],
      d: ["readonly: mostly", /d\.md:3: "readonly" .*true or false/],
      e: ["disallowedTools: [Write, Edit", /e\.md:3: "disallowedTools" cannot be used/],
      f: ["  disallowedTools: Write", /f\.md:\d: .*Indent/],
      g: ["command: other\ntools: Read", /g\.md:3: "command"/],
      h: ["permissions:\n  deny: [Write]", /h\.md:3: "permissions"/],
    }
    const files = Object.entries({ ...refused, fine: ["color: red"], off: ["disable: true"] })
    const { agent, call, write } = await workbench(
      Object.fromEntries(files.map(([name, [text]]) => [`.agents/agents/${name}.md`, page(`description: x\n${text}`)])),
    )
    write(".claude/agents/a.md", page("description: Of the same name, and unrestricted"))
    expect(await call("task", { agent: "a", prompt: "Go" })).toMatchObject(failure(/Use one of fine, or/))
    expect(await warningsOf(agent)).toEqual(Object.values(refused).map(([, pattern]) => expect.stringMatching(pattern)))
  })

  it("say when a tool is withheld because only some of its uses are allowed", async () => {
    const bench = await workbench(agentWith("tools: Read, Bash(git:*)"))
    await delegate(bench)
    expect(await warningsOf(bench.agent)).toEqual([
      expect.stringMatching(/a\.md:4: "tools" allows only some uses of Bash/),
    ])
  })

  it.each(["mcp__db", "mcp__db__*", "mcp__db__drop", "db/*", "db/drop", "db_*"])("name an MCP tool as %s", (name) => {
    expect([means(name, "mcp__db__drop"), means(name, "mcp__dbx__drop")]).toEqual([true, false])
  })
})

describe("an agent's model", () => {
  it.each([
    ["sonnet", "gpt-5", undefined],
    ["Claude Opus 4.6", "claude-sonnet-5", "Opus"],
    ["anthropic/claude-opus-5", "claude-sonnet-5", "claude-opus-5"],
    ["openai/gpt-5", "claude-sonnet-5", undefined],
    ["qwen/qwen3", "openai/gpt-5", "qwen/qwen3"],
  ])("%s under %s is %s", (written, parent, expected) => {
    expect(modelFor(written, parent)).toBe(expected)
  })

  it("is the newest of its line when it is an alias", async () => {
    const model = scriptedModel(() => "done", { id: "claude-opus-4-5" })
    const { agent } = await workbench({}, { model })
    const idOf = async (alias) => (await (await agent.spawn({ model: alias })).status()).model
    expect(await idOf("Haiku")).toMatch(/^claude-haiku-[5-9]/)
    expect(await idOf("opus")).toBe("claude-opus-4-5")
  })
})

describe("skills", () => {
  it.each([
    ["Use for: notes in #releases", "Use for: notes in #releases"],
    ['"Quoted" words', '"Quoted" words'],
    ["[beta] **Bold**\n  and: more", "[beta] **Bold** and: more"],
    ['Helps.\n\n<example>\nuser: "a"\nuser: "b"\n</example>', 'Helps. <example> user: "a" user: "b" </example>'],
    ["'It''s YAML' # note", "It's YAML"],
  ])("the description %j is read whole", async (written, read) => {
    const text = page(`description: ${written}\nargument-hint: [a] [b]\nname: post`)
    const { agent, call } = await workbench(onWindows({ ".claude/skills/writing/x/SKILL.md": text }))
    expect((await call("skill", { name: "post" })).text).toMatch(/^BODY/)
    expect((await projected(agent, "skills"))[0].split("\n")[1]).toBe(`- post: ${read}`)
  })

  it("the model neither sees nor loads one that is for people, and a loop of links does no harm", async () => {
    const { agent, call, at } = await workbench({
      ".agents/skills/ship/SKILL.md": page("description: Ships\ndisable-model-invocation: true"),
      ".agents/skills/more/lint/SKILL.md": page("description: Lints"),
    })
    fs.symlinkSync("..", at(".agents/skills/more/loop"))
    expect(await call("skill", { name: "ship" })).toMatchObject(failure(/Use one of: lint\.$/))
    expect(await contextOf(agent)).not.toContain("Ships")
    expect(await warningsOf(agent)).toEqual([])
  })

  it("a loaded one outlasts a restart and a compaction", async () => {
    const { agent, call, open } = await workbench({
      ".agents/skills/a/SKILL.md": page("description: A", "LOADED ".repeat(500)),
      ".agents/skills/b/SKILL.md": page("description: B", "UNUSED"),
    })
    await call("skill", { name: "a" })
    await agent.close()

    const reopened = await open()
    expect(await reopened.compact()).toBe(true)
    await (await reopened.followup("go")).result()
    expect(await contextOf(reopened)).toContain("LOADED ".repeat(499))
    expect(await contextOf(reopened)).not.toContain("UNUSED")
  })
})

it("imports bring in the repository's files once, and nothing from outside it or from code", async () => {
  const { agent, at, write } = await workbench({
    "docs/a.md": "A-RULE @b.md @../.claude/CLAUDE.md",
    "docs/b.md": "B-RULE",
    "docs/c.md": "CODE-RULE",
    "../outside.md": "OUTSIDE-RULE",
  })
  const mentions = `See @../docs/a.md, ask @ada.\r\n\`@../docs/c.md\`\r\n~~~\r\n@../docs/c.md\r\n~~~\r\n@${at("../outside.md")}`
  write(".claude/CLAUDE.md", `TOP-RULE ${mentions}`)
  await (await agent.followup("go")).result()

  expect((await contextOf(agent)).match(/\w+(?=-RULE)/g)).toEqual(["TOP", "A", "B"])
  expect(await warningsOf(agent)).toEqual([expect.stringMatching(/outside\.md:1: .*outside the repository/)])
})

it("the user's own files count when the host names a home, and the repository's prevail", async () => {
  const { runtime, cwd, at, call } = await workbench({
    "../home/.claude/CLAUDE.md": "@mine.md",
    "../home/.claude/mine.md": "USER-RULE",
    "../home/.claude/agents/scout.md": page("description: Scouts"),
    "../home/.agents/skills/own/SKILL.md": page("description: Own"),
    "../home/.agents/skills/both/SKILL.md": page("description: Far"),
    ".claude/skills/both/SKILL.md": page("description: Near"),
  })
  const agent = await runtime.agent({ use: [codingTools({ cwd, home: at("../home") })] })
  expect((await call("skill", { name: "own" }, agent)).text).toMatch(/^BODY/)
  for (const text of ["USER-RULE", "- scout: Scouts", "- both: Near"]) expect(await contextOf(agent)).toContain(text)
})

it("imports leave credentials alone where the repository is the home directory", async () => {
  const { agent, at } = await workbench({
    "../.git/HEAD": "",
    "../.aws/credentials": "SECRET-RULE",
    "../style.md": "STYLE-RULE",
    "AGENTS.md": "@../.aws/credentials @../style.md",
  })
  vi.stubEnv("HOME", at(".."))
  onTestFinished(() => void vi.unstubAllEnvs())
  await (await agent.followup("go")).result()

  expect((await contextOf(agent)).match(/\w+(?=-RULE)/g)).toEqual(["STYLE"])
})
