// Dumps the pinned exports as PostgreSQL holds it: `npx tsx test/format/record-postgres.ts N URL`, with the URL of an
// empty database. It needs pg_dump, and refuses to replace a file.
import { execFileSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { createRuntime } from "wakeline"
import { postgres } from "wakeline/cluster"
import { testClock } from "wakeline/testing"
import { HOUR, leaveCommands, START } from "./waiter.ts"

const [version, url] = process.argv.slice(2)
const folder = join(import.meta.dirname, `v${Number(version)}`)

// As a node, so that the cluster's tables are there too.
const runtime = await createRuntime({ db: postgres(url, { runner: "127.0.0.1:7501" }) })
await runtime.import(readFileSync(join(folder, "export.jsonl")))
await runtime.close()

const desk = await createRuntime({ db: postgres(url), clock: testClock(START + HOUR) })
await desk.import(readFileSync(join(folder, "waits.jsonl")))
await leaveCommands(desk, postgres(url).open)

const flags = ["--schema=wakeline", "--no-owner", "--no-privileges", "--rows-per-insert=1000"]
const dump = execFileSync("pg_dump", [...flags, url], { encoding: "utf8" })
// Without comments and psql's own commands, it is plain SQL that any client can run.
writeFileSync(join(folder, "postgres.sql"), dump.replace(/^(--.*|\\.*)\n+/gm, ""), { flag: "wx" })
