// Where files are: the user's data, and the paths that flags name.
import { homedir } from "node:os"
import * as path from "node:path"
import { type Environment, setting } from "./settings.ts"

/** What decides where files go. */
export interface Machine {
  readonly platform: NodeJS.Platform
  readonly home: string
  readonly cwd: string
}

/** The machine that this process runs on. */
export const thisMachine = (): Machine => ({ platform: process.platform, home: homedir(), cwd: process.cwd() })

/** The path of something that wakeline keeps in the user's data directory. */
export const dataPath = (name: string, env: Environment = process.env, machine: Machine = thisMachine()): string => {
  const xdg = setting(env, "XDG_DATA_HOME")
  const usual = path.join(machine.home, machine.platform === "darwin" ? "Library/Application Support" : ".local/share")
  return path.join(xdg !== undefined && path.isAbsolute(xdg) ? xdg : usual, "wakeline", name)
}

/** An absolute path. It expands the `~` that a shell leaves alone in `--db=~/x` and in quotes. */
export const absolutePath = (given: string, { home, cwd }: Machine = thisMachine()): string =>
  path.resolve(cwd, /^~(\/|$)/.test(given) ? path.join(home, given.slice(1)) : given)
