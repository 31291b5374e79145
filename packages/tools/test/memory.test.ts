import { describe, expect, it } from "vitest"
import { memoryTool } from "wakeline/tools"
import { failure, projected, workbench } from "./workbench.ts"

const bench = async (options?) => {
  const { runtime, call } = await workbench()
  const use = [memoryTool(options)]
  return {
    runtime,
    use,
    session: (user?) => runtime.agent({ user, use }),
    memory: (agent, action, key?, text?) => call("memory", { action, key, text }, agent),
  }
}

describe("memory", () => {
  it("is shown to the same user's later sessions alone, and they replay after it is deleted", async () => {
    const { runtime, use, session, memory } = await bench()
    await memory(await session("ann"), "write", "diet", "vegan")
    const [ann, bob] = [await session("ann"), await session("bob")]

    expect((await memory(bob, "read")).text).toBe("(nothing is remembered)")
    expect((await memory(ann, "read", "diet")).text).toBe("vegan")
    expect(await projected(ann, "memory")).toEqual([expect.stringContaining('"diet": "vegan"')])
    await memory(ann, "delete", "diet")
    expect(await runtime.shared("user:ann").entries()).toEqual([])
    expect((await runtime.replay(ann.id, { agent: { use } })).divergences).toEqual([])
  })

  it("is not offered to a session with no user, unless the host names a scope", async () => {
    const plain = await bench()
    expect(await plain.memory(await plain.session(), "write", "a", "b")).toMatchObject({ isError: true })

    const { runtime, session, memory } = await bench({ scope: "team" })
    await memory(await session(), "write", "a", "b")
    expect(await memory(await session(), "write", "a", " ")).toMatchObject(failure(/Give a text/))
    expect(await runtime.shared("team").entries()).toEqual([["a", "b"]])
  })

  it("names what it has no room to show", async () => {
    const { runtime, session, memory } = await bench()
    await runtime.shared("user:ann").set({ long: "x".repeat(20_000), short: { n: 1 } })
    expect((await memory(await session("ann"), "read")).text).toBe(
      '"long" (read this key for its text)\n"short": {"n":1}',
    )
  })
})
