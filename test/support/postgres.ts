// A throwaway PostgreSQL on loopback, for the tests of one file.
import { type ChildProcess, execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { type AddressInfo, createServer } from "node:net"
import { tmpdir } from "node:os"
import * as path from "node:path"
import Pg from "pg"
import { afterAll, beforeAll, beforeEach, expect, vi } from "vitest"

/** The password in every URL, which no message may show. */
export const PASSWORD = "open-sesame-4711"

const DEBIAN = "/usr/lib/postgresql"
const MISSING = "PostgreSQL is not installed. On Debian: apt-get install postgresql"

/** A server that runs while the tests of a file do. */
export interface Postgres {
  /** Creates an empty database, and gives its URL. */
  readonly database: (options?: string) => Promise<string>
  /** Stops as a crash does, so that the next start must recover. */
  readonly crash: () => Promise<void>
  readonly start: () => Promise<void>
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

/** Starts a server for this file's tests. Without PostgreSQL they are skipped, or under CI they fail. */
export const usePostgres = (): Postgres => {
  const programs = findPrograms()
  let folder = ""
  let port = 0
  let databases = 0
  let server: ChildProcess | undefined

  const urlOf = (database: string): string => `postgres://wakeline:${PASSWORD}@127.0.0.1:${port}/${database}`
  const run = (program: string, ...args: Array<string>): ChildProcess =>
    spawn(`${programs}/${program}`, ["-D", `${folder}/data`, ...args], { ...account(), cwd: folder, stdio: "ignore" })

  const start = async (): Promise<void> => {
    server = run("postgres", "-h", "127.0.0.1", "-p", String(port), "-k", "")
    await vi.waitFor(() => query(urlOf("postgres"), "SELECT 1"), { timeout: 50_000 })
  }
  const crash = async (): Promise<void> => {
    if (server?.kill("SIGQUIT")) await once(server, "exit")
  }
  const database = async (options = ""): Promise<string> => {
    const name = `test${++databases}`
    await query(urlOf("postgres"), `CREATE DATABASE ${name} ${options}`)
    return urlOf(name)
  }

  beforeEach(({ skip }) => skip(programs === undefined, MISSING))
  beforeAll(async () => {
    if (programs === undefined && process.env.CI === "true") throw new Error(MISSING)
    if (programs === undefined) return console.warn(`Skipped: ${MISSING}`)

    folder = fs.mkdtempSync(path.join(tmpdir(), "wakeline-postgres-"))
    fs.writeFileSync(`${folder}/password`, PASSWORD, { mode: 0o644 })
    const owner = account()
    if (owner) fs.chownSync(folder, owner.uid, owner.gid)

    const login = ["-U", "wakeline", "-A", "scram-sha-256", `--pwfile=${folder}/password`]
    expect(await once(run("initdb", "--no-sync", "--no-locale", "-E", "UTF8", ...login), "exit")).toEqual([0, null])
    port = await freePort()
    await start()
  })
  afterAll(async () => {
    await crash()
    if (folder) fs.rmSync(folder, { recursive: true, force: true })
  })
  return { database, crash, start }
}
