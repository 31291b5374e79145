import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { describe, expect, it } from "vitest"
import { textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { projected, warningsOf, workbench } from "./workbench.ts"

/** The words in capitals, ending in -RULE, that the model can see after one more turn. */
const rulesOf = async (agent) => {
  await (await agent.followup("go")).result()
  const contexts = (await agent.transcript()).filter(({ source }) => source === "context")
  return contexts.flatMap(({ content }) => textOf(content).match(/[A-Z]+(?=-RULE)/g) ?? [])
}

describe("instructions", () => {
  it("come from the repository's root down, from AGENTS.md or else CLAUDE.md, to children too", async () => {
    const { agent } = await workbench({
      "../.git/HEAD": "",
      "../CLAUDE.md": "TOP-RULE",
      "Agents.MD": Buffer.from("\uFEFFOWN-RULE\r\n", "utf16le"),
      "CLAUDE.md": "SHADOWED-RULE",
    })
    expect(await rulesOf(agent)).toEqual(["TOP", "OWN"])
    expect(await rulesOf(await agent.spawn())).toEqual(["TOP", "OWN"])
  })

  it("of a subdirectory come once a file there is touched, and outlast a restart and a compaction", async () => {
    const { agent, call, open } = await workbench({
      "web/AGENTS.md": "WEB-RULE",
      "web/ui/AGENTS.md": "UI-RULE",
      "api/AGENTS.md": "API-RULE",
      "node_modules/x/AGENTS.md": "FOREIGN-RULE",
      "node_modules/x/index.js": "x".repeat(5000),
    })
    await call("read_file", { path: "node_modules/x/index.js" })
    expect(await rulesOf(agent)).toEqual([])
    await call("write_file", { path: "web/ui/parts/new.js", content: "" })
    await agent.close()

    const reopened = await open()
    expect(await rulesOf(reopened)).toEqual(["WEB", "UI"])
    expect(await reopened.compact()).toBe(true)
    expect(await rulesOf(reopened)).toEqual(["WEB", "UI"])
  })

  it("follow their file from turn to turn", async () => {
    const { agent, write, at } = await workbench()
    await rulesOf(agent)
    write("AGENTS.md", "NEW-RULE")
    await rulesOf(agent)
    fs.rmSync(at("AGENTS.md"))
    await rulesOf(agent)
    expect(await projected(agent, "instructions:.")).toEqual([expect.stringMatching(/NEW-RULE$/), ""])
  })

  it("are cut when oversized, with a note for the model and a warning for the user", async () => {
    const { agent } = await workbench({ "AGENTS.md": `FIRST-RULE\n${"😀".repeat(500_000)}\nLAST-RULE` })
    expect(await rulesOf(agent)).toEqual(["FIRST"])
    expect((await projected(agent, "instructions:."))[0]).toMatch(/😀\n\[Cut at 40000 characters.*line 2\.\]$/u)
    expect(await warningsOf(agent)).toEqual([expect.stringMatching(/^AGENTS.md:2: .*cut/)])
  })

  it("may be a link inside the repository, but not one that leaves it, nor a FIFO", async () => {
    const { agent, call, at } = await workbench({
      "../AGENTS.md": "OUTSIDE-RULE",
      rules: "LINKED-RULE",
      "a/f": "",
      "b/f": "",
    })
    fs.symlinkSync("rules", at("AGENTS.md"))
    fs.symlinkSync(at("../AGENTS.md"), at("a/AGENTS.md"))
    execFileSync("mkfifo", [at("b/AGENTS.md")])
    for (const path of ["a/f", "b/f"]) await call("read_file", { path })

    expect(await rulesOf(agent)).toEqual(["LINKED"])
    expect(await warningsOf(agent)).toEqual([
      expect.stringMatching(/^a\/AGENTS.md:1: .*outside the repository/),
      expect.stringMatching(/^b\/AGENTS.md:1: It is not a regular file/),
    ])
  })
})

describe("the environment", () => {
  it("names the workspace, the date and the branch, of a worktree too, and again only when they change", async () => {
    const { agent, cwd, write } = await workbench({
      ".git": "gitdir: ../tree\n",
      "../tree/HEAD": "ref: refs/heads/a/b\n",
    })
    await rulesOf(agent)
    await rulesOf(agent)
    write("../tree/HEAD", `${"0".repeat(40)}\n`)
    await rulesOf(agent)

    const today = new Date().toLocaleDateString("sv")
    const common = `Workspace: ${cwd}\nPlatform: ${process.platform}\nToday: ${today}\nGit: on`
    expect(await projected(agent, "environment")).toEqual([
      `${common} branch a/b`,
      `${common} no branch (detached HEAD)`,
    ])
  })
})

it("CLAUDE.local.md is read beside AGENTS.md, and a small window cuts instructions sooner", async () => {
  const files = { "AGENTS.md": "OWN-RULE", "CLAUDE.local.md": `LOCAL-RULE\n${"x".repeat(20_000)}\nLAST-RULE` }
  const small = scriptedModel(() => "done", { contextWindow: 30_000 })
  expect(await rulesOf((await workbench(files)).agent)).toEqual(["OWN", "LOCAL", "LAST"])
  expect(await rulesOf((await workbench(files, { model: small })).agent)).toEqual(["OWN", "LOCAL"])
})
