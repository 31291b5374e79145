import * as Effect from "effect/Effect"
import { describe, expect, test } from "vitest"
import { subagents } from "wakeline"
import { extension } from "wakeline/effect"
import { family, idIn, never, task } from "./family.ts"
import { ask, gate, logOf, simpleTool } from "./support.ts"

const namesOf = ({ tools }) => tools.map(({ name }) => name)
const resume =
  (prompt, more = {}) =>
  ({ text }) =>
    task(prompt, { resume: idIn(text), ...more })
const research = (question) => ({ name: "research", input: { task: question } })

describe("task", () => {
  test("the parent gets the child's last text and its id, and the child is closed", async () => {
    const { root, runtime, of } = await family({
      ROOT: [task("KID")],
      KID: [{ text: "noise", calls: [{ name: "look" }] }, "found it"],
    })
    await ask(root, "ROOT")

    const child = idIn(of("ROOT")[1].last)
    expect(of("ROOT")[1].last).toBe(`found it\n\n[subagent ${child}]`)
    expect(namesOf(of("KID")[0])).toEqual(["change", "deploy", "look"])
    expect(await root.children()).toEqual([])
    expect(await logOf(runtime, child, "message.queued")).toMatchObject([{ sender: { kind: "agent", name: "root" } }])
    await runtime.replay("root")
  })

  test.each([
    ["is silent", [{}], /^\(no summary\)/],
    ["fails", [() => Promise.reject(new Error("no credit"))], /^\(failed\) .*no credit/],
    [
      "never ends",
      Array.from({ length: 40 }, (_, n) => ({ text: `at ${n}`, calls: [{ name: "look", input: { n } }] })),
      /^\(did not converge\) .*30 steps.*\n\nat 29\n/,
    ],
  ])("the parent is told when a child %s", async (_, KID, told) => {
    const { root, of } = await family({ ROOT: [task("KID")], KID })
    await ask(root, "ROOT")
    expect(of("ROOT")[1].last).toMatch(told)
  })

  test("a fork starts from the parent's transcript", async () => {
    const { root, requests } = await family({ ROOT: ["noted", task("branch", { fork: true })] })
    await ask(root, "ROOT remember teal")
    await ask(root, "go")
    expect(requests[2].text).toMatch(/remember teal.*You are a fork.*branch/s)
  })

  test("a child can neither delegate past the depth limit nor ask for an approval", async () => {
    const { root, of } = await family({ ROOT: [task("KID")], KID: [[task("GRANDKID"), { name: "deploy" }]] })
    await ask(root, "ROOT")
    expect(of("KID")[1].last.match(/DELEGATED_CALLER/g)).toHaveLength(2)
  })

  test.each([
    ["a cancel", (root) => root.cancel()],
    ["an interrupting steer", (root) => root.steer("Never mind", { interrupt: true })],
  ])("%s ends the whole subtree", async (_, interrupt) => {
    const held = gate()
    const { root, runtime } = await family(
      { ROOT: [task("KID")], KID: [task("GRANDKID")], GRANDKID: [held.hold] },
      { maxDepth: 2 },
    )
    await root.followup("ROOT")
    await held.reached
    const [kid] = await root.children()
    const [grandkid] = await kid.children()

    await interrupt(root)
    await root.idle()
    for (const child of [kid, grandkid]) {
      expect(await child.status()).toMatchObject({ state: "closed" })
      expect(await logOf(runtime, child.id, "turn.ended")).toMatchObject([{ reason: "cancelled" }])
    }
  })

  test("a child that the host closes does not leave its parent waiting", async () => {
    const held = gate()
    const { root, of } = await family({ ROOT: [task("KID")], KID: [held.hold] })
    const sent = await root.followup("ROOT")
    await held.reached
    await (await root.children())[0].close()
    await sent.result()
    expect(of("ROOT")[1].last).toMatch(/^\(failed\) The host closed root\.\w+ before it finished/)
  })

  test("calls over the cap wait for a slot, also when each child delegates in turn", async () => {
    const open = [0, 0, 0]
    const most = [0, 0, 0]
    const count = ({ agent: { depth }, onClose }) => {
      most[depth] = Math.max(most[depth], ++open[depth])
      onClose(() => open[depth]--)
    }
    const three = (name) => [[task(name), task(name), task(name)]]
    const { root, of } = await family({ ROOT: three("KID"), KID: three("GRANDKID") }, { maxDepth: 2, maxRunning: 2 })
    root.ctx.descendants(count)

    await ask(root, "ROOT")
    expect(of("GRANDKID")).toHaveLength(9)
    expect(most).toEqual([0, 2, 2])
  })

  test("the tree's budget stops a child", async () => {
    const costly = { calls: [{ name: "look" }], usage: { inputTokens: 900 } }
    const { root, of } = await family({ ROOT: [task("KID")], KID: [costly, costly] }, {}, { limits: { tokens: 500 } })
    expect(await ask(root, "ROOT")).toMatchObject({ reason: "limit" })
    expect(of("KID")).toHaveLength(1)
  })
})

describe("research and resume", () => {
  test("a research child only reads, also when it is resumed in a later runtime", async () => {
    const { root, runtime, reopen, openRoot, of } = await family({ ROOT: [research("KID"), "ok", resume("more")] })
    await ask(root, "ROOT")
    await runtime.close()

    const later = await openRoot(await reopen())
    const permissions = []
    later.ctx.descendants(({ agent }) => permissions.push(agent.permissions))
    await ask(later, "again")

    expect(of("KID").map(namesOf)).toEqual([["look"], ["look"]])
    expect(of("KID")[1].text).toMatch(/KID done.*more/s)
    expect(permissions).toEqual(["read-only"])
  })

  test.each([
    ["an unknown id", task("x", { resume: "root.nope" }), /no subagent "root.nope"/],
    ["a change of persona", resume("x", { agent: "writer" }), /cannot become "writer"/],
    ["a fork", resume("x", { fork: true }), /Leave out fork or resume/],
    ["a blank prompt", resume(" "), /nothing to do/],
    ["the same child twice at once", (request) => [resume("x")(request), resume("y")(request)], /still running/],
  ])("resume refuses %s", async (_, call, refusal) => {
    const { root, of } = await family({ ROOT: [task("KID"), call] })
    await ask(root, "ROOT")
    expect(of("ROOT")[2].last).toMatch(refusal)
  })

  test("a fork of a session does not own its source's children", async () => {
    const { root, runtime, openRoot, of } = await family({
      ROOT: [task("KID", { background: true }), "waiting", resume("mine")],
      KID: [never],
    })
    await ask(root, "ROOT")
    await runtime.fork("root", { as: "copy" })

    const copy = await openRoot(runtime, { id: "copy" })
    await ask(copy, "take it over")
    await copy.idle()
    expect(of("ROOT").at(-1).last).toMatch(/You have no subagent/)
    expect(of("ROOT").at(-1).text).toMatch(/task "KID" will not report here.*take it over/s)
    expect(await logOf(runtime, "copy", "message.queued")).toHaveLength(3)
  })
})

describe("named agents", () => {
  const writer = {
    description: "Writes\nprose",
    system: "You write.",
    model: "small",
    permissions: "full",
    inherit: ["look"],
    tools: [simpleTool("pen")],
    use: [
      async (ctx) => ctx.section({ name: "seq", text: `At event ${(await ctx.agent.status()).seq > 0}.` }),
      extension((ctx) => Effect.sync(() => ctx.section({ name: "style", text: "Be brief." }))),
    ],
  }

  test("one has its persona, model, tools and extensions, and no more rights than its parent", async () => {
    const { root, of } = await family(
      { ROOT: [task("KID", { agent: "writer" }), resume("again")] },
      { agents: { writer }, maxDepth: 2 },
    )
    const permissions = []
    root.ctx.descendants(({ agent }) => permissions.push(agent.permissions))
    await ask(root, "ROOT")

    expect(of("ROOT")[0].last).toContain("- writer: Writes prose")
    expect(of("ROOT")[0].system).not.toContain("writer")
    expect(permissions).toEqual(["workspace", "workspace"])
    for (const request of of("KID")) {
      expect(request.system).toMatch(/^You write\..*At event true\..*Be brief\./s)
      expect(request.model.id).toBe("small")
      expect(namesOf(request)).toEqual(["look", "pen"])
      expect(request.text).not.toContain("Named agents")
    }
  })

  test.each(["poet", "constructor"])("the unknown name %s is refused with the known ones", async (agent) => {
    const { root, of } = await family({ ROOT: [task("KID", { agent })] }, { agents: { writer } })
    await ask(root, "ROOT")
    expect(of("ROOT")[1].last).toContain(`no agent named "${agent}". Use one of writer`)
  })
})

test("a depth of 0 offers no delegation, and unusable options are refused", async () => {
  const { root, requests } = await family({}, { maxDepth: 0 })
  await ask(root, "ROOT")
  expect(namesOf(requests[0])).toEqual(["change", "deploy", "look"])

  expect(() => subagents({ maxRunning: 0 })).toThrow(/maxRunning/)
  expect(() => subagents({ maxDepth: 1.5 })).toThrow(/maxDepth/)
  expect(() => subagents({ agents: { mute: {} } })).toThrow(/agents.mute.description/)
})
