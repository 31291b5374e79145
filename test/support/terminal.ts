// Runs the built binary in a real terminal: a tmux server of the test's own.
import { execFileSync, spawnSync } from "node:child_process"
import * as fs from "node:fs"
import * as path from "node:path"
import { expect, onTestFinished } from "vitest"
import { API_KEY, REPOSITORY, type Stage } from "./cli.ts"

const PATIENCE = { timeout: 30_000, interval: 50 }

// The shell outlives the binary, to say how that ended and whether it left the terminal's modes as it found them.
const SHELL = `before=$(stty -g)
sh -c 'echo $$ > "$0"; exec "$@"' "$0" "$@"
code=$?
[ "$before" = "$(stty -g)" ] && modes=restored || modes=changed
echo "exit $code, modes $modes"
exec cat`

/** Whether to skip the tests that need a terminal. CI never does, so that there they fail. */
export const lacksTmux = (): boolean => {
  if (process.env.CI || spawnSync("tmux", ["-V"]).status === 0) return false
  process.stderr.write("Skipping the chat's tests in a terminal. Install tmux to run them.\n")
  return true
}

/** A terminal with the binary in it. */
export interface Terminal {
  readonly tmux: (...args: ReadonlyArray<string>) => string
  /** All that it has shown, scrollback included. `-e` keeps the colours. */
  readonly screen: (...flags: ReadonlyArray<string>) => string
  readonly shows: (text: string | RegExp) => Promise<void>
  readonly hides: (text: string | RegExp) => Promise<void>
  /** Types text, and then presses keys by their names in tmux. */
  readonly type: (text: string, ...keys: ReadonlyArray<string>) => void
  readonly press: (...keys: ReadonlyArray<string>) => void
  readonly paste: (text: string) => void
  readonly kill: (signal: NodeJS.Signals) => void
}

/** Starts the binary on a stage, in a terminal of 100 by 40 that lasts until the test ends. */
export const openTerminal = (
  { home, cwd, db, provider }: Stage,
  args: ReadonlyArray<string> = [],
  given: NodeJS.ProcessEnv = {},
): Terminal => {
  const folder = fs.mkdtempSync(path.join(home, "t"))
  const [socket, pidFile] = [path.join(folder, "s"), path.join(folder, "pid")]
  const env = {
    ...{ PATH: process.env.PATH, HOME: home, TMPDIR: home, SHELL: "/bin/sh", WAKELINE_DB: db },
    ...{ ANTHROPIC_API_KEY: API_KEY, ANTHROPIC_BASE_URL: provider.url, ...given },
  }
  const tmux: Terminal["tmux"] = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...words], { cwd, env, encoding: "utf8" })

  const binary = [process.execPath, path.join(REPOSITORY, "dist/cli/main.js"), ...args]
  tmux("new-session", "-d", "-x", "100", "-y", "40", "sh", "-c", SHELL, pidFile, ...binary)
  onTestFinished(() => void spawnSync("tmux", ["-S", socket, "kill-server"]))

  const screen: Terminal["screen"] = (...flags) => tmux("capture-pane", "-p", "-S", "-", ...flags)
  const press: Terminal["press"] = (...keys) => void (keys.length > 0 && tmux("send-keys", ...keys))
  return {
    tmux,
    screen,
    press,
    shows: (text) => expect.poll(screen, PATIENCE).toMatch(text),
    hides: (text) => expect.poll(screen, PATIENCE).not.toMatch(text),
    type: (text, ...keys) => {
      tmux("send-keys", "-l", "--", text)
      press(...keys)
    },
    paste: (text) => void tmux("set-buffer", "--", text, ";", "paste-buffer", "-p"),
    kill: (signal) => void process.kill(Number(fs.readFileSync(pidFile, "utf8")), signal),
  }
}
