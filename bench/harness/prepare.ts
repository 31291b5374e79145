// Installs the peer, and compiles what the fresh processes run.
import { execFileSync } from "node:child_process"
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { build, type Plugin } from "esbuild"
import manifest from "../../package.json" with { type: "json" }
import { BENCH, DIST, ROOT } from "./paths.ts"

const PEER_NEEDS_NODE = 22

/** The name of a case that needs the peer, which is installed in `bench/` on first use. */
export const PEER = "pi-durable"

export const installPeer = (): void => {
  if (Number.parseInt(process.versions.node, 10) < PEER_NEEDS_NODE) {
    throw new Error(`${PEER} needs Node ${PEER_NEEDS_NODE} or later. Install and run with Node 24, or add --no-peer.`)
  }
  const wanted = readFileSync(join(BENCH, "package.json"), "utf8")
  const stamp = join(BENCH, "node_modules", ".installed")
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return

  const flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
  execFileSync("npm", ["install", "--prefix", BENCH, ...flags], { cwd: BENCH, stdio: ["ignore", 2, 2] })
  // The bare SDKs must be the versions that wakeline uses, so the peer's own copies move to where only it looks.
  for (const sdk of ["@anthropic-ai", "openai"]) {
    const own = join(BENCH, "node_modules/@earendil-works/pi-ai/node_modules", sdk)
    rmSync(own, { recursive: true, force: true })
    mkdirSync(dirname(own), { recursive: true })
    renameSync(join(BENCH, "node_modules", sdk), own)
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
    entryPoints: { probe: "probe/main.ts", reader: "probe/reader.ts" },
    outdir: DIST,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [builtWakeline],
  })
}
