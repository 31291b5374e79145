// Throwaway PostgreSQL servers on loopback. As Vitest's global set-up, this file starts the one that test files share.
import { type ChildProcess, execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { tmpdir } from "node:os"
import * as path from "node:path"
import { setTimeout } from "node:timers/promises"
import Pg from "pg"
import type { TestProject } from "vitest/node"

declare module "vitest" {
  interface ProvidedContext {
    /** The shared server, if PostgreSQL is installed. */
    postgres?: string
  }
}

/** The password in every URL, which no message may show. */
export const PASSWORD = "open-sesame-4711"

const DEBIAN = "/usr/lib/postgresql"

/** A running server. */
export interface Server {
  /** Its URL without a database. */
  readonly origin: string
  /** Stops as a crash does, so that the next start must recover. */
  readonly crash: () => Promise<void>
  readonly start: () => Promise<void>
  /** Stops it, and deletes its files. */
  readonly remove: () => Promise<void>
}

const findPrograms = (): string | undefined => {
  const versions = fs.existsSync(DEBIAN) ? fs.readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : []
  const folders = [...versions.map((version) => `${DEBIAN}/${version}/bin`), ...(process.env.PATH ?? "").split(":")]
  return folders.find((folder) => ["initdb", "postgres"].every((name) => fs.existsSync(path.join(folder, name))))
}

/** PostgreSQL refuses to run as root. */
const account = (): { uid: number; gid: number } | undefined => {
  const id = (flag: string): number => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }))
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined
}

/** A loopback port that nothing listens on, below the range that the system hands out to connections. */
export const freePort = async (): Promise<number> => {
  const server = createServer().listen(20_000 + Math.floor(Math.random() * 12_000), "127.0.0.1")
  try {
    await once(server, "listening")
  } catch {
    return freePort()
  }
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

/** The rows of one statement. */
export const query = async (url: string, text: string, values?: Array<unknown>): Promise<Array<Pg.QueryResultRow>> => {
  const client = new Pg.Client(url).on("error", () => {})
  await client.connect()
  return (await client.query(text, values).finally(() => client.end())).rows
}

/** Creates and starts a server, with these flags of `postgres`. Gives nothing if PostgreSQL is not installed. */
export const startServer = async (...flags: Array<string>): Promise<Server | undefined> => {
  const programs = findPrograms()
  if (programs === undefined) return undefined

  const owner = account()
  const folder = fs.mkdtempSync(path.join(tmpdir(), "wakeline-postgres-"))
  fs.writeFileSync(`${folder}/password`, PASSWORD, { mode: 0o644 })
  if (owner) fs.chownSync(folder, owner.uid, owner.gid)

  const login = ["-U", "wakeline", "-A", "scram-sha-256", "--pwfile=password"]
  const options = { ...owner, cwd: folder }
  execFileSync(`${programs}/initdb`, ["-D", "data", "--no-sync", "--no-locale", "-E", "UTF8", ...login], options)

  const port = await freePort()
  const origin = `postgres://wakeline:${PASSWORD}@127.0.0.1:${port}`
  let server: ChildProcess

  const start = async (): Promise<void> => {
    const args = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", "", ...flags]
    server = spawn(`${programs}/postgres`, args, { ...options, stdio: "ignore" })
    while (!(await query(`${origin}/postgres`, "SELECT").catch(() => false))) {
      if (server.exitCode !== null || server.signalCode !== null) throw new Error("PostgreSQL did not start.")
      await setTimeout(25)
    }
  }
  const crash = async (): Promise<void> => {
    if (server.kill("SIGQUIT")) await once(server, "exit")
  }
  const remove = (): Promise<void> => crash().then(() => fs.rmSync(folder, { recursive: true, force: true }))

  await start()
  return { origin, crash, start, remove }
}

/** Starts the shared server, and gives its teardown. No test crashes it, so it need not wait for the disk. */
export const setup = async (project: TestProject): Promise<Server["remove"] | undefined> => {
  const server = await startServer("--fsync=off", "--max_connections=500")
  project.provide("postgres", server?.origin)
  return server?.remove
}
