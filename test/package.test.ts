// The built package, in a folder that holds only what an install brings.
import { execFile } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { promisify } from "node:util"
import { build } from "esbuild"
import { afterAll, expect, test } from "vitest"
import manifest from "../package.json" with { type: "json" }
import { REPOSITORY } from "./support/cli.ts"

const project = fs.mkdtempSync(join(tmpdir(), "wakeline-package-"))
afterAll(() => fs.rmSync(project, { recursive: true }))

const installed = join(project, "node_modules/wakeline")
for (const path of ["package.json", "dist/lib", "dist/types", "dist/code-worker.js"]) {
  fs.cpSync(join(REPOSITORY, path), join(installed, path), { recursive: true })
}
for (const name of [...Object.keys(manifest.dependencies), "@types/node"]) {
  const link = join(project, "node_modules", name)
  fs.mkdirSync(dirname(link), { recursive: true })
  fs.symlinkSync(join(REPOSITORY, "node_modules", name), link)
}

const write = (name, text) => {
  fs.writeFileSync(join(project, name), text)
  return join(project, name)
}
// With no PATH, so that the machine's own ripgrep is not found.
const node = (...args) =>
  promisify(execFile)(process.execPath, args, { cwd: project, env: { PATH: project } }).then(
    ({ stdout, stderr }) => stdout + stderr,
    ({ stdout, message }) => stdout + message,
  )

test("every file of the library loads, also those that are imported at need", async () => {
  const imports = fs.readdirSync(join(installed, "dist/lib")).map((file) => `import "${installed}/dist/lib/${file}"`)
  expect(imports.length).toBeGreaterThan(10)
  expect(await node(write("all.mjs", imports.join("\n")))).toBe("")
})

test("a strict host compiles against the declarations", async () => {
  const names = Object.keys(manifest.exports).map((subpath) => `wakeline${subpath.slice(1)}`)
  const host = write("host.mts", names.map((name, n) => `export * as entry${n} from "${name}"`).join("\n"))
  const flags = ["--strict", "--noEmit", "--skipLibCheck", "false", "--module", "nodenext", "--types", "node"]
  expect(await node(join(REPOSITORY, "node_modules/typescript/bin/tsc"), ...flags, host)).toBe("")
})

test("a host that was written against the first release compiles and runs", async () => {
  const source = write("first.mts", fs.readFileSync(join(REPOSITORY, "test/first-release-host.mts")))
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--types", "node"]
  expect(await node(join(REPOSITORY, "node_modules/typescript/bin/tsc"), ...flags, source)).toBe("")
  expect((await node("first.mjs")).split("\n")).toEqual([
    "started queued true true",
    "Refunded 250 250",
    "true",
    "3.0",
    "true",
    "From the child s 1",
    "closed",
    "200 []",
    "completed,completed,completed",
    "6 copy",
    "[ { path: 'new.txt', outcome: 'removed' } ]",
    "42",
    "",
  ])
})

test("a host's own Effect, of a later version, shares services, schemas, errors and interruption", async () => {
  write("later.mjs", `import { setCurrentVersion } from "effect/ModuleVersion"; setCurrentVersion("3.99.0")`)
  const host = `
    import { Context, Deferred, Effect, Schema } from "effect"
    import * as promised from "wakeline"
    import { layer, Runtime, tool } from "wakeline/effect"
    import { scriptedModel } from "wakeline/testing"

    const Unit = Context.GenericTag("Unit")
    const model = scriptedModel(() => ({ calls: [{ name: "weigh", input: { grams: "7" } }] }))
    await Effect.gen(function* () {
      const started = yield* Deferred.make()
      const run = ({ grams }) => Unit.pipe(
        Effect.flatMap((unit) => Deferred.succeed(started, grams + 1 + unit)),
        Effect.zipRight(Effect.never),
        Effect.onInterrupt(() => Effect.sync(() => console.log("interrupted"))),
      )
      const weigh = tool({ name: "weigh", description: "Weigh", input: Schema.Struct({ grams: Schema.NumberFromString }), run })
      const agent = yield* (yield* Runtime).agent({ tools: [weigh] })
      console.log((yield* Effect.flip(agent.followup(""))) instanceof promised.InvalidInput)
      yield* agent.followup("Go")
      console.log(yield* started)
    }).pipe(Effect.provide(layer({ db: ":memory:", model })), Effect.provideService(Unit, "g"), Effect.runPromise)`
  expect(await node("--import=./later.mjs", write("effect.mjs", host))).toBe("true\n8g\ninterrupted\n")
})

test.each([
  ["esm", ["wakeline"], /needle\.txt:1:found\n42\n$/],
  ["esm", ["better-sqlite3", "@vscode/ripgrep"], /needle\.txt:1:found\n.*--external:wakeline/],
  ["cjs", ["better-sqlite3"], /leave @vscode\/ripgrep external.*\n.*--external:wakeline/],
])(
  "in a host's %s bundle without %j, grep and run_code work or say what to leave out",
  async (format, external, said) => {
    write("needle.txt", "found")
    const host = `
    import { createRuntime, textOf } from "wakeline"
    import { scriptedModel } from "wakeline/testing"
    import { codeMode, codingTools } from "wakeline/tools"

    const calls = [
      { name: "grep", input: { pattern: "found", path: "needle.txt" } },
      { name: "run_code", input: { code: "return 6 * 7" } },
    ]
    const replies = [{ calls }, "Done"]
    createRuntime({ db: ":memory:", model: scriptedModel(() => replies.shift()) }).then(async (runtime) => {
      const agent = await runtime.agent({ use: [codingTools(), codeMode()] })
      agent.ctx.on((event) => event.type === "tool.finished" && console.log(textOf(event.content)))
      await (await agent.followup("Go")).result()
      await runtime.close()
    })`
    const outfile = join(project, format === "esm" ? "out/host.mjs" : "out/host.cjs")
    const entryPoints = [write("bundled.mjs", host)]
    await build({ entryPoints, outfile, external, format, bundle: true, platform: "node", logLevel: "error" })
    expect(await node(outfile)).toMatch(said)
  },
)

test("each build's packages have their licence in the notices", () => {
  const notices = fs.readFileSync(join(REPOSITORY, "dist/THIRD-PARTY-NOTICES.txt"), "utf8").split(/^-{80}\n\n/m)
  for (const name of ["pg", "pgpass", "dotenv", "preact", "quickjs-emscripten-core"]) {
    expect(notices.find((notice) => notice.startsWith(`${name} `))).toMatch(/copyright/i)
  }
  // It comes with any use of the Schema module as a value, such as destructuring, and slows the import.
  expect(notices.filter((notice) => notice.startsWith("fast-check "))).toHaveLength(0)
})
