// surface.txt lists all that users may depend on. Running this with -u adds lines, or widens the type in one.
// Nothing may ever go.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as OpenApi from "@effect/platform/OpenApi"
import { globSync } from "tinyglobby"
import { expect, test } from "vitest"
import manifest from "../package.json" with { type: "json" }
import { stage as runtimeStage } from "../packages/runtime/test/support.ts"
import { api } from "../packages/server/src/api.ts"
import { signaturesOf } from "./signatures.ts"
import { REPOSITORY, stage } from "./support/cli.ts"

const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found)

/** The names in a declaration file, types included. */
const declaredIn = (file) => {
  const text = readFileSync(file, "utf8")
  return [
    ...matches(text, /^export (?:type )?\{([^}]*)\}/gm).flatMap((list) => matches(list, /(\w+)\s*(?:,|$)/g)),
    ...matches(text, /^export \* from "(.*)\.ts"/gm).flatMap((other) => declaredIn(join(file, "..", `${other}.d.ts`))),
  ]
}

const entries = Object.entries(manifest.exports).map(([subpath, { types, default: code }]) => ({
  name: join("wakeline", subpath),
  prefix: subpath === "." ? "" : `${subpath.slice(2)}.`,
  file: join(REPOSITORY, types),
  declared: declaredIn(join(REPOSITORY, types)),
  load: () => import(join(REPOSITORY, code)),
}))

test("the exports, types, methods, commands, flags and routes are those that are pinned", async () => {
  const { runtime } = await runtimeStage()
  const agent = await runtime.agent()
  const members = Object.entries({ runtime, agent, ctx: agent.ctx }).flatMap(([name, value]) =>
    Object.keys(value).map((key) => `member ${name}.${key}`),
  )

  const { ok } = await stage()
  const commands = matches(/^Commands\n(.*?)\n\n/ms.exec((await ok(["--help"])).stdout)[1], /^ {2}(\S+)/gm)
  const flags = await Promise.all(
    commands.map(async (command) =>
      matches((await ok([command, "--help"])).stdout, /^ {2}(?:-\w, )?(--[\w-]+)/gm).map(
        (flag) => `command ${command} ${flag}`,
      ),
    ),
  )

  const loaded = await Promise.all(
    entries.map(async (entry) => ({ ...entry, values: Object.keys(await entry.load()) })),
  )
  const lines = [
    ...signaturesOf(loaded),
    ...entries.flatMap(({ name, declared }) => declared.map((each) => `export ${name} ${each}`)),
    ...members,
    ...commands.map((command) => `command ${command}`),
    ...flags.flat(),
    ...Object.entries(OpenApi.fromApi(api).paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `route ${path} ${method.toUpperCase()}`),
    ),
  ]
  await expect(`${lines.sort().join("\n")}\n`).toMatchFileSnapshot("surface.txt")
})

test.each(entries)("each value that $name exports is declared, and named in the docs", async ({ declared, load }) => {
  const docs = globSync("docs/*.md", { cwd: REPOSITORY, absolute: true }).map((page) => readFileSync(page, "utf8"))
  const values = Object.keys(await load())
  expect(declared).toEqual(expect.arrayContaining(values))
  expect(values.filter((name) => !docs.some((page) => new RegExp(`\\b${name}\\b`).test(page)))).toEqual([])
})
