// A host that has the real Effect 4. The model is scripted.
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { Effect, Schema } from "effect4"
import { expect, onTestFinished, test, vi } from "vitest"
import { tool } from "wakeline"
import { tool as effectTool, extension, layer, makeRuntime } from "wakeline/effect"
import { ask, calls, stage, tempPath } from "./support.ts"

/** Makes the process look like a program of its own, with or without Effect 4 as its `effect`. */
const asProgram = (hasEffect4) => {
  const main = tempPath("main.js")
  const modules = join(dirname(main), "node_modules")
  writeFileSync(main, "")
  mkdirSync(modules)
  symlinkSync(realpathSync(hasEffect4 ? "node_modules/effect4" : "node_modules/effect"), join(modules, "effect"))
  const argv = vi.spyOn(process, "argv", "get").mockReturnValue([process.execPath, main])
  onTestFinished(() => argv.mockRestore())
}

const city = () => Schema.Struct({ city: Schema.String })
const weather = (input) => tool({ name: "weather", description: "", input, run: ({ city }) => `Snow in ${city}` })

test.each([
  ["as it is", true, city],
  ["as a Standard Schema", false, () => Schema.toStandardJSONSchemaV1(Schema.toStandardSchemaV1(city()))],
])("a Schema describes and checks a tool's input %s", async (_, hasEffect4, input) => {
  asProgram(hasEffect4)
  const script = [calls({ name: "weather", input: { city: 1 } }, { name: "weather", input: { city: "Oslo" } })]
  const { runtime, requests } = await stage(script)
  await ask(await runtime.agent({ tools: [weather(input())] }))
  expect(requests[0].tools[0].schema.properties).toEqual({ city: { type: "string" } })
  expect(requests[1].last).toMatch(/city: Expected string.*Snow in Oslo/s)
})

test("a Schema whose library cannot be found is refused with the way round", () => {
  asProgram(false)
  expect(() => weather(city())).toThrow(/Effect 4.*toStandardJSONSchemaV1/)
})

test("an effect from a tool or an extension is named as Effect 4's", async () => {
  const { runtime, requests } = await stage([calls("work")])
  const work = effectTool({ name: "work", description: "", input: {}, run: () => Effect.succeed("ok") })
  await ask(await runtime.agent({ tools: [work] }))
  expect(requests[1].last).toMatch(/uses Effect 3.*Effect 4/)
  await expect(runtime.agent({ use: [extension(() => Effect.void)] })).rejects.toThrow(/uses Effect 3.*Effect 4/)
})

test("Effect 4 is told that it cannot run the runtime", async () => {
  const options = { db: tempPath() }
  await expect(Effect.runPromise(Effect.provide(Effect.void, layer(options)))).rejects.toThrow(/made with Effect 3/)
  await expect(Effect.runPromise(makeRuntime(options))).rejects.toThrow(/made with Effect 3/)
})
