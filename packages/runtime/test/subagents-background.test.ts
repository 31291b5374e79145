import { describe, expect, test } from "vitest"
import { textOf } from "wakeline"
import { control, family, idIn, never, task } from "./family.ts"
import { ask, gate, logOf } from "./support.ts"

const background = (prompt) => task(prompt, { background: true })
const steer =
  (message) =>
  ({ text }) =>
    control("steer", idIn(text), message)
const endingsIn = async (runtime, id = "root") =>
  (await logOf(runtime, id, "message.queued"))
    .filter((message) => message.id.startsWith("ending:"))
    .map(({ kind, sender, content }) => ({ kind, sender, text: textOf(content) }))

describe("an ending", () => {
  test.each([
    ["answer", () => "the finding", /the finding/],
    ["error", () => Promise.reject(new Error("no credit")), /\(failed\) .*no credit/],
  ])("wakes the idle parent once, with the child's %s", async (_, finish, told) => {
    const held = gate()
    const { root, runtime, of } = await family({ ROOT: [background("KID")], KID: [() => held.hold().then(finish)] })
    await ask(root, "ROOT")
    held.release()
    await root.idle()

    const sender = { kind: "agent", name: idIn(of("ROOT")[1].last) }
    expect(await endingsIn(runtime)).toMatchObject([{ kind: "steer", sender }])
    expect(of("ROOT")[2].last).toMatch(told)
    expect(await root.children()).toEqual([])
  })

  test("does not restart a parent that was cancelled, and is there for its next turn", async () => {
    const { root, runtime, of } = await family({ ROOT: [background("KID")], KID: [never] })
    await ask(root, "ROOT")
    await root.cancel()
    await root.idle()
    expect(await endingsIn(runtime)).toMatchObject([{ kind: "inject" }])
    expect(of("ROOT")).toHaveLength(2)

    await ask(root, "What happened?")
    expect(of("ROOT")[2].last).toMatch(/\(stopped\).*What happened/s)
  })

  test("of a child waits for that child's own background children", async () => {
    const held = gate()
    const { root, of } = await family(
      { ROOT: [task("KID")], KID: [background("GRANDKID"), "waiting", "all in"], GRANDKID: [() => held.hold("deep")] },
      { maxDepth: 2 },
    )
    root.ctx.descendants(({ on }) => on(({ type }) => type === "turn.ended" && held.release()))
    await ask(root, "ROOT")
    expect(of("KID")[2].last).toContain("deep")
    expect(of("ROOT")[1].last).toMatch(/^all in/)
  })
})

describe("a running child", () => {
  test("is listed, steered during its final answer, and not resumed", async () => {
    const held = gate()
    const { root, of } = await family({
      ROOT: [
        task("KID", { background: true, description: "the survey" }),
        ({ text }) =>
          held.reached.then(() => [control("steer", idIn(text), "Also count"), task("x", { resume: idIn(text) })]),
        control("list"),
      ],
      KID: [() => held.hold("first"), "counted too"],
    })
    await ask(root, "ROOT")
    held.release()
    await root.idle()

    expect(of("ROOT")[2].last).toMatch(/^Sent\..*still running/s)
    expect(of("ROOT")[3].last).toMatch(/^root\.\w+: the survey$/)
    expect(of("KID")[1].last).toMatch(/agent:root.*Also count/s)
    expect(of("ROOT")[4].last).toContain("counted too")
  })

  test("is stopped, and the parent hears of the steer that it never read", async () => {
    const held = gate()
    const { root, of } = await family({
      ROOT: [
        background("KID"),
        (request) => held.reached.then(() => steer("Also count")(request)),
        ({ text }) => control("stop", idIn(text)),
        steer("Too late"),
        ({ text }) => task("afresh", { resume: idIn(text) }),
      ],
      KID: [({ last }) => (last.includes("afresh") ? "again" : held.hold())],
    })
    await ask(root, "ROOT")

    expect(of("ROOT")[3].last).toMatch(/It has stopped.*\(stopped\).*before it read your message: Also count/s)
    expect(of("ROOT")[4].last).toMatch(/has already ended, so this did not reach it/)
    expect(of("KID")[1].text).not.toContain("Also count")
  })

  test.each([0, 1, 2, 3, 5, 8, 13, 21])("reads a steer or refuses it, %i ticks from its end", async (ticks) => {
    const held = gate()
    const race = async (request) => {
      await held.reached
      held.release()
      for (let tick = 0; tick < ticks; tick++) await new Promise(setImmediate)
      return steer("Also count")(request)
    }
    const { root, of } = await family({ ROOT: [background("KID"), race], KID: [() => held.hold("first")] })
    await ask(root, "ROOT")
    await root.idle()

    const wasRead = of("KID").some(({ last }) => last.includes("Also count"))
    expect(of("ROOT")[2].last).toMatch(wasRead ? /^Sent/ : /did not reach it/)
  })

  test("takes a slot, so that the next one waits for it and can be steered meanwhile", async () => {
    const held = gate()
    const steer = ({ last }) => control("steer", idIn(last), "Be brief.")
    const scripts = { ROOT: [background("FIRST"), background("SECOND"), steer], FIRST: [() => held.hold("one")] }
    const { root, of } = await family(scripts, { maxRunning: 1 })
    await ask(root, "ROOT")
    await held.reached
    expect(of("ROOT")[2].last).toMatch(/^Started/)
    expect(of("SECOND")).toEqual([])

    held.release()
    await root.idle()
    expect(of("SECOND").map(({ text }) => text)).toEqual([expect.stringMatching(/Be brief.*SECOND/s)])
    expect(of("ROOT").at(-1).text).toMatch(/one.*SECOND done/s)
  })

  test("that waits for an approval leaves the tree idle, at any depth", async () => {
    const { root, of } = await family(
      { ROOT: [task("KID")], KID: [background("GRANDKID")], GRANDKID: [{ name: "deploy" }] },
      { maxDepth: 2 },
      { interactive: "tree" },
    )
    const sent = await root.followup("ROOT")
    await root.idle()
    const [approval] = await root.asks()
    await root.answer(approval.id, true)
    await sent.result()
    expect(of("GRANDKID")[1].last).toBe("deployed")
  })
})

describe("after a close", () => {
  const interrupted = async () => {
    const held = gate()
    const tree = await family(
      {
        ROOT: [background("KID")],
        KID: [[task("NEAR"), background("FAR")]],
        NEAR: [() => held.hold("near result")],
        FAR: [() => held.hold("far result")],
      },
      { maxDepth: 2 },
    )
    await ask(tree.root, "ROOT")
    await expect.poll(() => tree.of("NEAR").length + tree.of("FAR").length, { timeout: 30_000 }).toBe(2)
    await tree.runtime.close()
    return { ...tree, held, runtime: await tree.reopen() }
  }

  test("the session is due, and the whole tree goes on", async () => {
    const { runtime, openRoot, held, of } = await interrupted()
    expect((await runtime.sessions({ due: true })).map(({ id }) => id)).toContain("root")
    expect(await endingsIn(runtime)).toEqual([])

    held.release()
    await (await openRoot(runtime)).idle()
    expect(of("KID").at(-1).text).toMatch(/near result.*far result/s)
    expect(await endingsIn(runtime)).toMatchObject([{ text: expect.stringContaining("KID done") }])
    expect(await runtime.sessions()).toHaveLength(4)
    expect(await runtime.sessions({ due: true })).toEqual([])
  })

  test("a paused tree stands still until it is woken", async () => {
    const { runtime, openRoot, held, requests } = await interrupted()
    const asked = requests.length
    held.release()
    const root = await openRoot(runtime, { paused: true })
    await root.idle()
    expect(requests).toHaveLength(asked)

    await root.wake()
    await root.idle()
    expect(await endingsIn(runtime)).toHaveLength(1)
  })

  test("a cancel at once also reaches the children that are not open yet", async () => {
    const { runtime, openRoot, of } = await interrupted()
    const root = await openRoot(runtime)
    await root.cancel()
    await root.idle()
    expect(await endingsIn(runtime)).toMatchObject([{ kind: "inject", text: expect.stringContaining("(stopped)") }])
    expect(of("ROOT")).toHaveLength(2)
  })

  test("a child whose named agent is gone is reported as failed", async () => {
    const agents = { writer: { description: "Writes" } }
    const { root, runtime, reopen, openRoot, of } = await family(
      { ROOT: [task("KID", { agent: "writer", background: true })], KID: [never] },
      { agents },
    )
    await ask(root, "ROOT")
    await runtime.close()

    delete agents.writer
    await (await openRoot(await reopen())).idle()
    expect(of("ROOT")[2].last).toMatch(/\(failed\) There is no agent named "writer"/)
  })
})

test("whichever event a close follows, each child runs and reports once", async () => {
  const scripts = { ROOT: [[background("FAR"), task("NEAR")]], FAR: [{ name: "look" }], NEAR: [{ name: "look" }] }

  for (let point = 1, wasCut = true; wasCut; point++) {
    const { root, runtime, reopen, openRoot } = await family(scripts)
    let seen = 0
    const closeAtPoint = ({ on }) => on((event) => "seq" in event && ++seen === point && root.close())
    closeAtPoint(root.ctx)
    root.ctx.descendants(closeAtPoint)
    await root.followup("ROOT")
    await root.idle()
    wasCut = seen >= point
    await runtime.close()

    const later = await reopen()
    await (await openRoot(later)).idle()
    expect(await endingsIn(later), `point ${point}`).toMatchObject([{ text: expect.stringContaining("FAR done") }])
    const results = await logOf(later, "root", "tool.finished")
    expect(results.map(({ content }) => textOf(content).split(/\W/)[0]).sort()).toEqual(["NEAR", "Started"])
    expect(await later.sessions()).toHaveLength(3)
    await later.close()
  }
})
