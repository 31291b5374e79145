// Follows the README, the tutorial and the guides as a reader would, with the built package.
//
// A block whose first line is `// NAME` is saved as that file. In a `console` block, each `$` line is run and must print
// what stands under it, where `…` is any text. `console exit=N` expects that code, and `console running` leaves the
// command running. A `text` block is what that command prints later.
import { spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { expect, onTestFinished, test, vi } from "vitest"
import { lacksSandbox } from "../packages/tools/test/workbench.ts"
import { API_KEY, REPOSITORY, stage } from "./support/cli.ts"

vi.setConfig({ testTimeout: 180_000 })

const blocksOf = (page) =>
  [...page.matchAll(/^```(\w+) ?(.*?)\n(.*?)^```/gms)].map(([, language, mode, body]) => ({
    language,
    mode,
    body,
    file: body.match(/^\/\/ (\S+\.\w+)\n/)?.[1],
  }))

const read = (page) => fs.readFileSync(join(REPOSITORY, page), "utf8")

const patternOf = (shown) => {
  const literals = shown.trim().split(/\s*…\s*/)
  return new RegExp(`^${literals.map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".*")}$`, "s")
}

const freePort = async () => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address()
  server.close()
  return String(port)
}

/** A reader's folder after `npm install`, and a way to start commands in it. */
const install = async (script) => {
  const { home, cwd, write, provider } = await stage(script)
  write("package.json", '{ "type": "module" }')
  fs.mkdirSync(join(cwd, "node_modules"))
  fs.symlinkSync(REPOSITORY, join(cwd, "node_modules/wakeline"))
  fs.symlinkSync(join(REPOSITORY, "node_modules"), join(home, "node_modules"))

  const start = (command, env = {}) => {
    // npx would only add to the time.
    const direct = command
      .replace("npx tsx", "node --import tsx")
      .replace("npx wakeline", "node node_modules/wakeline/dist/cli/main.js")
    const child = spawn("bash", ["-c", `exec env ${direct} 2>&1`], {
      cwd,
      env: { PATH: process.env.PATH, HOME: home, ...env },
      stdio: ["ignore", "pipe", "inherit"],
    })
    const run = { output: "", code: once(child, "close").then(([code, signal]) => (signal === "SIGKILL" ? 137 : code)) }
    child.stdout.setEncoding("utf8").on("data", (text) => {
      run.output += text
    })
    onTestFinished(() => {
      child.kill("SIGKILL")
      return run.code
    })
    return run
  }
  return { write, start, provider }
}

const follow = async (page) => {
  const { write, start } = await install()
  const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })
  let running
  let commands = 0

  for (const { language, mode, body, file } of blocksOf(read(page).replace(/\b(3000|7433)\b/g, await freePort()))) {
    if (file) write(file, body)
    if (language === "text") await eventually(() => expect(running.output).toContain(body))
    if (language !== "console") continue

    for (const [, command, shown] of body.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const run = start(command)
      const printsWhatIsShown = () => expect(run.output.trim(), command).toMatch(patternOf(shown))
      commands++
      if (mode === "running") {
        running = run
        await eventually(printsWhatIsShown)
      } else {
        expect(await run.code, `${command}\n${run.output}`).toBe(Number(mode.replace("exit=", "")))
        printsWhatIsShown()
      }
    }
  }
  expect(commands).toBeGreaterThan(2)
}

test.each(["tutorial", "guides/web-chat", "guides/worker", "guides/tests-and-evals", "guides/production"])(
  "the commands of docs/%s.md print what it shows",
  (page) => follow(`docs/${page}.md`),
)

test.skipIf(lacksSandbox())("the commands of docs/guides/coding-agent.md print what it shows", () =>
  follow("docs/guides/coding-agent.md"),
)

test("the README's example steers a turn and prints its answer, and a second run sends nothing", async () => {
  const { write, start, provider } = await install(() => "Repaired.")
  const [{ file, body }] = blocksOf(read("README.md"))
  write(file, body)
  const runExample = async () => {
    const run = start(`npx tsx ${file}`, { ANTHROPIC_API_KEY: API_KEY, ANTHROPIC_BASE_URL: provider.url })
    return [await run.code, run.output, provider.requests.length]
  }

  const first = await runExample()
  expect(first).toEqual([0, "Repaired.\n", expect.any(Number)])
  expect(JSON.stringify(provider.requests.at(-1))).toContain("Leave the lockfile alone")
  expect(await runExample()).toEqual(first)
})
