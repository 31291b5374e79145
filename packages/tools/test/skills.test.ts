import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { describe, expect, it } from "vitest"
import { skillTool } from "wakeline/tools"
import { failure, projected, warningsOf, workbench } from "./workbench.ts"

const at = (name) => `.agents/skills/${name}/SKILL.md`
const RELEASE = "---\nname: release\ndescription: Ship a café build\n---\n# Steps\n\nTag it.\n"

describe("skills", () => {
  it("the catalog has names and descriptions, and the tool gives the body", async () => {
    const { agent, call } = await workbench({ [at("release")]: RELEASE, ".agents/skills/README.md": "not a skill" })

    expect((await call("skill", { name: "Release" })).text).toMatch(/^# Steps\n\nTag it\.\n.*skills\/release/s)
    expect(await call("skill", { name: "../x" })).toMatchObject(failure(/Use one of: release/))
    expect(await projected(agent, "skills")).toEqual([expect.stringMatching(/\n- release: Ship a café build$/)])
    expect(await warningsOf(agent)).toEqual([])
  })

  it("skillTool offers only the named skills, without the coding tools", async () => {
    const files = { [at("release")]: RELEASE, [at("audit")]: RELEASE.replace("release", "audit") }
    const { runtime, cwd, call } = await workbench(files)
    const agent = await runtime.agent({ use: [skillTool({ cwd, only: ["Release"] })] })

    expect((await call("skill", { name: "release" }, agent)).text).toMatch(/^# Steps/)
    expect(await call("skill", { name: "audit" }, agent)).toMatchObject(failure(/Use one of: release\./))
    expect(await call("read_file", { path: at("audit") }, agent)).toMatchObject({ isError: true })
    expect(await projected(agent, "skills")).toEqual([expect.not.stringContaining("audit")])
    await expect(runtime.agent({ use: [skillTool({ cwd, only: ["relaese"] })] })).rejects.toThrow(/no skill named/)
  })

  it.each([
    ["a BOM and CRLF", "SKILL.md", `\uFEFF${RELEASE.replaceAll("\n", "\r\n")}`],
    ["UTF-16", "SKILL.md", Buffer.from(`\uFEFF${RELEASE}`, "utf16le")],
    ["Latin-1", "SKILL.md", Buffer.from(RELEASE, "latin1")],
    ["other letter case", "Skill.MD", RELEASE.replace("description", "Description")],
    ["no-break spaces", "SKILL.md", RELEASE.replaceAll(": ", ":\u00a0")],
    ["stray blanks", "SKILL.md", `\n${RELEASE.replaceAll("---", "--- ")}`],
    ["an empty name and a folded value", "SKILL.md", RELEASE.replace(" release", "").replace("Ship", ">\n  Ship\n ")],
  ])("a file with %s reads like a clean one", async (_, name, content) => {
    const { agent, call } = await workbench({ [`.agents/skills/release/${name}`]: content })

    expect((await call("skill", { name: "release" })).text).toMatch(/^# Steps\n\nTag it\.\n/)
    expect(await projected(agent, "skills")).toEqual([expect.stringMatching(/\n- release: Ship a café build$/)])
  })

  it("a value that looks like a number or a boolean stays text", async () => {
    const { agent, call } = await workbench({ [at("x")]: "---\nname: 1.10\ndescription: false\n---\nBODY" })

    expect((await call("skill", { name: "1.10" })).text).toMatch(/^BODY/)
    expect((await projected(agent, "skills"))[0]).toContain("- 1.10: false")
  })

  it("each unusable skill is reported once, with its path and line, and costs only itself", async () => {
    const bench = await workbench({
      [at("alias")]: "---\ndescription: *nowhere\n---\n",
      [at("bare")]: "# No front matter",
      [at("binary")]: Buffer.from([0, 1, 2]),
      [at("colon")]: "\n---\nname: colon\ndescription: Use\n  name: other\n---\n",
      [at("empty")]: "---\n---\n",
      [at("endless")]: "---\ndescription: x\n",
      [`${at("folder")}/file`]: "",
      [at("huge")]: RELEASE + "x".repeat(300_000),
      [at("list")]: "---\nname: list\ndescription: [a, b]\n---\n",
      [at("release")]: RELEASE,
      [at("twice")]: "---\ndescription: a\nDescription: b\n---\n",
      [at("twin")]: RELEASE,
      ".agents/skills/fifo/keep": "",
      "../elsewhere/SKILL.md": "---\ndescription: OUTSIDE\n---\n",
    })
    execFileSync("mkfifo", [bench.at(at("fifo"))])
    fs.symlinkSync(bench.at("../elsewhere"), bench.at(".agents/skills/linked"))

    const child = await bench.agent.spawn()
    for (const agent of [bench.agent, bench.agent, child]) await bench.call("skill", { name: "release" }, agent)

    expect((await warningsOf(bench.agent)).map((text) => text.replace(/.*?skills\/(\w+)\/SKILL.md/, "$1"))).toEqual(
      [
        /^alias:2: .*alias/,
        /^bare:1: It has no front matter/,
        /^binary:1: It is not text/,
        /^colon:[45]: .*quote a value/,
        /^empty:1: "description" is missing/,
        /^endless:1: The front matter never ends/,
        /^fifo:1: It is not a regular file/,
        /^folder:1: It is not a regular file/,
        /^huge:1: It is over 256 KB/,
        /^linked:1: .*outside the repository/,
        /^list:3: "description" cannot be used/,
        /^twice:3: "Description" is given twice/,
        /^twin:1: .*is named "release" too/,
      ].map((pattern) => expect.stringMatching(pattern)),
    )
    for (const agent of [bench.agent, child]) {
      expect(await projected(agent, "skills")).toEqual([expect.stringMatching(/^.*\n- release: .*$/)])
    }
  })

  it("the repository's skills count too, the nearer of two wins, and a new one shows in the next turn", async () => {
    const { agent, call, write } = await workbench({
      "../.git/HEAD": "",
      [`../${at("release")}`]: RELEASE.replace("Tag it", "FAR"),
      [`../${at("lint")}`]: "---\ndescription: Lint\n---\nLINT",
      [at("release")]: RELEASE,
    })
    expect((await call("skill", { name: "release" })).text).toContain("Tag it")

    write(at("late"), "---\ndescription: Late\n---\n")
    expect((await call("skill", { name: "lint" })).text).toMatch(/^LINT/)
    expect((await projected(agent, "skills")).map((text) => text.includes("- late"))).toEqual([false, true])
  })
})

it("a skill that restricts its tools is left out, with a warning", async () => {
  const restricted = "---\ndescription: Audits\ndisallowed-tools: Bash\n---\nAudit."
  const { agent, call } = await workbench({ [at("release")]: RELEASE, [at("audit")]: restricted })
  expect(await call("skill", { name: "audit" })).toMatchObject(failure(/Use one of: release\./))
  expect(await warningsOf(agent)).toEqual([expect.stringMatching(/audit.*disallowed-tools/)])
})
