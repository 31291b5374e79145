// What another agent obeys or runs in the workspace. It is unconfined, so a change there is a way out of the sandbox.
import * as fs from "node:fs/promises"
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import { contains } from "../workspace.ts"

/** Where the known agents look for hooks, plugins, MCP servers and variables. */
const SETTINGS = [
  ...["claude", "codex", "gemini", "qwen", "opencode", "cursor", "goose", "kiro"].map((name) => `.${name}`),
  ...[".mcp.json", "opencode.json", "opencode.jsonc", "bunfig.toml", ".env", ".env.local"],
]
const PACKAGES = ["node_modules", "package.json", ".npmrc", ".yarnrc.yml", "pnpm-workspace.yaml"]
const USES_PACKAGES = /^(np[mx]|pnp[mx]|yarn|bunx?)$/
const SCRIPT = /\.[cm]?[jt]s$/
const CONFIGURATION = /\.(jsonc?|toml)$/
const MAX_CONFIGURATION_BYTES = 1 << 20

/** A program as it would be started. */
export interface Start {
  readonly root: string
  readonly argv: ReadonlyArray<string>
  readonly env: NodeJS.ProcessEnv
}

/** The latest change at or under a path from the workspace's root. */
export interface Change {
  readonly path: string
  readonly time: number
}

const orElse = <A>(work: Promise<A>, fallback: A): Promise<A> => work.catch(() => fallback)

const wordsIn = (text: string): ReadonlyArray<string> =>
  // A hook finds the workspace through a variable, such as $CLAUDE_PROJECT_DIR.
  text.replaceAll(/\$\{?\w+\}?\\?"?\//g, "").match(/[\p{L}\p{N}_@+~./-]+/gu) ?? []

const configurationsIn = async (path: string): Promise<ReadonlyArray<string>> => {
  const inside = (await orElse(fs.readdir(path), [])).map((name) => Path.join(path, name))
  const texts = [path, ...inside]
    .filter((file) => CONFIGURATION.test(file))
    .map(async (file) => {
      const info = await fs.stat(file)
      return info.isFile() && info.size <= MAX_CONFIGURATION_BYTES ? fs.readFile(file, "utf8") : ""
    })
  return Promise.all(texts.map((text) => orElse(text, "")))
}

/** The settings, the files that they or the command name, and where its programs are looked up. All are absolute. */
export const settingsPathsOf = ({ root, argv, env }: Start): Effect.Effect<ReadonlyArray<string>> =>
  Effect.promise(async () => {
    const inWorkspace = (names: ReadonlyArray<string>): ReadonlyArray<string> =>
      [...new Set(names.map((name) => Path.resolve(root, name)))].filter((path) => contains(root, path))

    const settings = inWorkspace(SETTINGS)
    const words = [...argv, ...(await Promise.all(settings.map(configurationsIn))).flat()].flatMap(wordsIn)
    const named: Array<string> = []
    for (const path of inWorkspace([...argv, ...words])) {
      if ((await orElse(fs.stat(path), undefined))?.isFile()) named.push(path)
    }

    const usesPackages =
      words.some((word) => USES_PACKAGES.test(Path.basename(word))) || named.some((path) => SCRIPT.test(path))
    const searched = (env.PATH ?? "").split(":").map((folder) => Path.resolve(root, folder))
    const isPackaged = searched.some((folder) => contains(Path.join(root, "node_modules"), folder))
    return inWorkspace([...settings, ...named, ...searched, ...(usesPackages || isPackaged ? PACKAGES : [])])
  })

/**
 * What the program obeys that has changed since `since`. It goes by the time of an inode's last change, which no
 * command can set back, so that nothing has to be recorded for a session that never starts such a program.
 */
export const changedSince = (start: Start, since: number): Effect.Effect<ReadonlyArray<Change>> =>
  Effect.flatMap(settingsPathsOf(start), (paths) =>
    Effect.promise(async () => {
      const changes: Array<Change> = []
      for (const path of paths) {
        const time = await lastChange(start.root, path, new Set())
        if (time >= since) changes.push({ path: Path.relative(start.root, path) || ".", time })
      }
      return changes
    }),
  )

const lastChange = async (root: string, path: string, followed: Set<string>): Promise<number> => {
  const info = await orElse(fs.lstat(path), undefined)
  if (info === undefined) return 0

  if (info.isSymbolicLink()) {
    const target = await orElse(fs.realpath(path), undefined)
    if (target === undefined || !contains(root, target) || followed.has(target)) return info.ctimeMs
    return Math.max(info.ctimeMs, await lastChange(root, target, followed.add(target)))
  }
  // A folder that cannot be listed can still be entered, and may hide anything.
  const names = info.isDirectory() ? await orElse(fs.readdir(path), undefined) : []
  if (names === undefined) return Date.now()
  const times = await Promise.all(names.map((name) => lastChange(root, Path.join(path, name), followed)))
  return times.reduce((latest, time) => Math.max(latest, time), info.ctimeMs)
}
