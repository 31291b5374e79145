// Installs the peers, and compiles what the fresh processes run.
import { execFileSync } from "node:child_process"
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import { build, type Plugin } from "esbuild"
import manifest from "../../package.json" with { type: "json" }

export const BENCH: string = fileURLToPath(new URL("..", import.meta.url))
export const ROOT: string = join(BENCH, "..")
export const DIST: string = join(BENCH, "dist")

/** Taken from the root's install, so that contenders share one version and SQLite is not compiled again. */
const SHARED = ["better-sqlite3", "@anthropic-ai/sdk"]

export const installPeers = (): void => {
  const wanted = readFileSync(join(BENCH, "package.json"), "utf8")
  const stamp = join(BENCH, "node_modules", ".installed")
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return

  const flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
  try {
    execFileSync("npm", ["install", "--prefix", BENCH, ...flags], { cwd: BENCH, stdio: ["ignore", 2, 2] })
  } finally {
    for (const name of SHARED) rmSync(join(BENCH, "node_modules", name), { recursive: true, force: true })
  }
  writeFileSync(stamp, wanted)
}

const builtWakeline: Plugin = {
  name: "built wakeline",
  setup: ({ onResolve }) => {
    for (const [subpath, { default: file }] of Object.entries(manifest.exports)) {
      const path = pathToFileURL(join(ROOT, file)).href
      onResolve({ filter: new RegExp(`^wakeline${subpath.slice(1)}$`) }, () => ({ path, external: true }))
    }
  },
}

/** Only the benchmark's own files are compiled, so each library loads as it does for its users, with no loader. */
export const compile = async (): Promise<void> => {
  await build({
    absWorkingDir: BENCH,
    entryPoints: { probe: "probe/main.ts", reader: "probe/reader.ts", "sdk-once": "contenders/sdk-once.ts" },
    outdir: DIST,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [builtWakeline],
  })
}
