import { existsSync, readFileSync } from "node:fs"
import { availableParallelism, cpus, loadavg, release, totalmem, type } from "node:os"
import { join } from "node:path"
import Database from "better-sqlite3"
import manifest from "../../package.json" with { type: "json" }
import { BENCH, ROOT } from "./paths.ts"

const installed = (name: string): ReadonlyArray<string> => {
  const file = [ROOT, BENCH].map((home) => join(home, "node_modules", name, "package.json")).find(existsSync)
  return file ? [`\`${name}\` ${JSON.parse(readFileSync(file, "utf8")).version}`] : []
}

/** The hardware, how busy it is, and the versions, as a Markdown list. */
export const describeMachine = (): string => {
  const sqlite = new Database(":memory:").prepare("SELECT sqlite_version()").pluck().get()
  const packages = ["better-sqlite3", "@anthropic-ai/sdk", "openai", "@earendil-works/pi-durable"].flatMap(installed)
  const hardware = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`

  return [
    `- ${hardware}, ${type()} ${release()}, load ${loadavg()[0]?.toFixed(1)} at the start`,
    `- wakeline ${manifest.version}, Node ${process.versions.node}, SQLite ${sqlite}`,
    `- ${packages.join(", ")}`,
  ].join("\n")
}
