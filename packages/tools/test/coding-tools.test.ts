import { tmpdir } from "node:os"
import { fileURLToPath } from "node:url"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { makeRuntime } from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { codingTools } from "wakeline/tools"

/** The first request of an Effect host's agent in `cwd`. */
const firstRequest = (cwd, options) =>
  Effect.gen(function* () {
    const requests = []
    const model = scriptedModel((request) => {
      requests.push(request)
      return "done"
    })
    const runtime = yield* makeRuntime({ db: ":memory:", model })
    const agent = yield* runtime.agent({ use: [codingTools({ cwd, ...options })] })
    yield* (yield* agent.followup("go")).result()
    return { system: requests[0].system, tools: requests[0].tools }
  }).pipe(Effect.scoped, Effect.runPromise)

describe("codingTools", () => {
  it("gives each argument a plain type and a description", async () => {
    const { tools } = await firstRequest(tmpdir())
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["bash", "read_file", "edit_file", "grep"]))
    for (const argument of tools.flatMap(({ schema }) => Object.values(schema.properties))) {
      expect(argument).toMatchObject({ type: expect.any(String), description: expect.any(String) })
    }
  })

  it("has the same prompt and tools in any workspace", async () => {
    const here = await firstRequest(fileURLToPath(new URL(".", import.meta.url)))
    expect(here.system).toMatch(/workspace/)
    expect(await firstRequest(tmpdir())).toEqual(here)
  })

  it.each(["protect", "secrets", "watch"])("refuses a string for the list %s", async (name) => {
    await expect(firstRequest(tmpdir(), { [name]: "private" })).rejects.toThrow(`"${name}" of codingTools must be`)
  })

  it("names a workspace that is not a directory", async () => {
    await expect(firstRequest(fileURLToPath(import.meta.url))).rejects.toThrow(/test\.ts is not a directory/)
  })
})
