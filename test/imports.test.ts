import { readFileSync } from "node:fs"
import { posix } from "node:path"
import { globSync } from "tinyglobby"
import { expect, test } from "vitest"
import tsconfig from "../tsconfig.json" with { type: "json" }
import { REPOSITORY } from "./support/cli.ts"

const LAYERS = ["runtime", "tools", "server", "cluster", "cli"]

const packageOf = (path) => /^packages\/([^/]+)/.exec(path)?.[1]

const importsIn = (patterns) =>
  globSync(patterns, { cwd: REPOSITORY, ignore: ["**/test/**", "**/*.test.ts"] }).flatMap((file) =>
    [
      ...readFileSync(`${REPOSITORY}/${file}`, "utf8").matchAll(
        /(?:^(?:import|export|\})(?: .* | )from |^import |import\()"([^"]+)"/gm,
      ),
    ].map(([, name]) => ({
      file,
      name,
    })),
  )

test("a package imports only those below it", () => {
  const crossings = importsIn("packages/**/*.{ts,tsx}").filter(({ name }) => name in tsconfig.compilerOptions.paths)
  const isUpwards = ({ file, name }) =>
    LAYERS.indexOf(packageOf(tsconfig.compilerOptions.paths[name][0].slice(2))) >= LAYERS.indexOf(packageOf(file))
  expect(crossings.length).toBeGreaterThan(20)
  expect(crossings.filter(isUpwards)).toEqual([])
})

test("no package or example reaches into another package's files", () => {
  const reaches = importsIn(["packages/**/*.{ts,tsx}", "examples/**/*.ts"]).filter(({ file, name }) => {
    const target = name.startsWith(".") ? packageOf(posix.join(file, "..", name)) : undefined
    return target !== undefined && target !== packageOf(file)
  })
  expect(reaches).toEqual([])
})

test("the runtime starts no process", () => {
  expect(
    importsIn("packages/runtime/**/*.ts").filter(({ name }) => /child_process|node:tty|platform-node/.test(name)),
  ).toEqual([])
})

test("the runtime's folders import only those before them, types included", () => {
  const order = [
    "task",
    "log",
    "model",
    "session",
    "api",
    "agent",
    "subagent",
    "transfer",
    "dry-run",
    "replay",
    "runtime",
    "promise",
  ]
  const rank = (path) => order.indexOf(/^packages\/runtime\/src\/([^/]+)\//.exec(path)?.[1])
  const inside = importsIn("packages/runtime/src/*/**/*.ts").filter(({ name }) => name.startsWith("."))
  expect(inside.filter(({ file }) => rank(file) === -1)).toEqual([])
  expect(inside.filter(({ file, name }) => rank(posix.join(file, "..", name)) > rank(file))).toEqual([])
})
