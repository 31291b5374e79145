// What `npm install` of the tarball brings into an empty project.
import { execFileSync } from "node:child_process"
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { upTo } from "../harness/line.ts"
import { ROOT } from "../harness/paths.ts"
import type { Row } from "../harness/row.ts"

/** This needs the registry and its settings, so it runs in the harness's own process, and not with `--quick`. */
export const row: Row = async ({ size }) => {
  if (size(false, true)) return []
  const project = mkdtempSync(join(tmpdir(), "wakeline-install-"))
  const run = (command: string, ...args: ReadonlyArray<string>): string =>
    execFileSync(command, args, { cwd: project, encoding: "utf8", stdio: ["ignore", "pipe", 2] })

  try {
    run("npm", "pack", "--silent", ROOT)
    const [tarball] = readdirSync(project)
    writeFileSync(join(project, "package.json"), "{}")
    run("npm", "install", "--silent", "--ignore-scripts", "--no-audit", "--no-fund", `./${tarball}`)

    const { packages } = JSON.parse(readFileSync(join(project, "node_modules/.package-lock.json"), "utf8"))
    const megabytes = (Number.parseInt(run("du", "-sk", "node_modules"), 10) * 1024) / 1e6
    return [
      { label: "`npm install`, packages", values: { wakeline: Object.keys(packages).length }, target: upTo(80) },
      { label: "`npm install`, MB on disk", values: { wakeline: megabytes }, target: upTo(130) },
    ]
  } finally {
    rmSync(project, { recursive: true })
  }
}
