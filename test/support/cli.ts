// Runs the built binary as a user would: in a temporary home and workspace, against the loopback provider.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import * as path from "node:path"
import { fileURLToPath } from "node:url"
import { expect, onTestFinished } from "vitest"
import { type Provider, type ProviderOptions, type Script, startProvider } from "./provider/index.ts"

/** The root of this repository. */
export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url))

/** With these variables, a host that tsx runs imports dist/. That starts several times as fast as the sources. */
export const BUILT_PACKAGE = { TSX_TSCONFIG_PATH: path.join(REPOSITORY, "test/support/tsconfig.built.json") }

/** The key that the binary is given. */
export const API_KEY = "sk-ant-test-0123456789"

/** How a process ended. `code` is null after a kill. */
export interface Ended {
  readonly code: number | null
  readonly stdout: string
  readonly stderr: string
}

/** A process of the binary. */
export interface Running {
  readonly child: ChildProcessWithoutNullStreams
  readonly ended: Promise<Ended>
  /** Resolves once stdout or stderr has shown this text. */
  readonly shows: (text: string) => Promise<void>
  readonly kill: (signal: NodeJS.Signals) => Promise<Ended>
}

/** How to start the binary. */
export interface StartOptions {
  /** `undefined` removes a variable. */
  readonly env?: NodeJS.ProcessEnv
  readonly cwd?: string
  /** What stdin holds. With `null` it stays open. */
  readonly input?: string | null
}

/** A home, a workspace, a database and a provider, which last until the test ends. */
export interface Stage {
  readonly home: string
  readonly cwd: string
  readonly db: string
  readonly provider: Provider
  readonly start: (args: ReadonlyArray<string>, options?: StartOptions) => Running
  readonly cli: (args: ReadonlyArray<string>, options?: StartOptions) => Promise<Ended>
  /** Expects the exit code 0. */
  readonly ok: (args: ReadonlyArray<string>, options?: StartOptions) => Promise<Ended>
  /** Paths are relative to the workspace. */
  readonly write: (file: string, content: string | Uint8Array) => void
  readonly read: (file: string) => string
}

/** The values of some JSON Lines. */
export const jsonLines = (text: string): Array<Record<string, unknown>> =>
  text.split("\n").flatMap((line) => (line === "" ? [] : [JSON.parse(line)]))

const watch = (child: ChildProcessWithoutNullStreams): Running => {
  const output = { stdout: "", stderr: "" }
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text
      child.emit("output")
    })
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...output }))

  const shows = async (text: string): Promise<void> => {
    while (!(output.stdout + output.stderr).includes(text)) {
      const outcome = await Promise.race([once(child, "output"), ended])
      if (!Array.isArray(outcome)) return expect(outcome.stdout + outcome.stderr).toContain(text)
    }
  }
  const kill = (signal: NodeJS.Signals): Promise<Ended> => {
    child.kill(signal)
    return ended
  }
  return { child, ended, shows, kill }
}

/** Sets a stage for the current test, which fails if the provider refuses a request. */
export const stage = async (script: Script = [], options?: ProviderOptions): Promise<Stage> => {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "wakeline-test-")))
  const cwd = path.join(home, "workspace")
  const db = path.join(home, "data", "sessions.db")
  fs.mkdirSync(cwd)

  const provider = await startProvider(script, options)
  const started: Array<Running> = []
  onTestFinished(async () => {
    await Promise.all(started.map(({ kill }) => kill("SIGKILL")))
    await provider.close()
    fs.rmSync(home, { recursive: true, force: true })
    expect(provider.refusals).toEqual([])
  })

  const machine = { PATH: process.env.PATH, HOME: home, TMPDIR: home, WAKELINE_DB: db }
  const model = { ANTHROPIC_API_KEY: API_KEY, ANTHROPIC_BASE_URL: provider.url }

  const start: Stage["start"] = (args, { input = "", ...given } = {}) => {
    const child = spawn(process.execPath, [path.join(REPOSITORY, "dist/cli/main.js"), ...args], {
      cwd: given.cwd ?? cwd,
      env: { ...machine, ...model, ...given.env },
    })
    // A process may end before it has read its input.
    child.stdin.on("error", () => {})
    if (input !== null) child.stdin.end(input)

    const running = watch(child)
    started.push(running)
    return running
  }
  const cli: Stage["cli"] = (args, options) => start(args, options).ended
  const ok: Stage["ok"] = async (args, options) => {
    const ended = await cli(args, options)
    expect(ended.code, `wakeline ${args.join(" ")}\n${ended.stderr}`).toBe(0)
    return ended
  }

  const write: Stage["write"] = (file, content) => {
    fs.mkdirSync(path.dirname(path.resolve(cwd, file)), { recursive: true })
    fs.writeFileSync(path.resolve(cwd, file), content)
  }
  const read: Stage["read"] = (file) => fs.readFileSync(path.resolve(cwd, file), "utf8")

  return { home, cwd, db, provider, start, cli, ok, write, read }
}
