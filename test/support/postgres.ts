// PostgreSQL for the tests of one file. Without it they are skipped, or under CI they fail.
import { randomInt } from "node:crypto"
import { afterAll, beforeAll, beforeEach, inject } from "vitest"
import { query, type Server, startServer } from "./postgres-server.ts"

export { freePort, PASSWORD, query } from "./postgres-server.ts"

const MISSING = "PostgreSQL is not installed. On Debian: apt-get install postgresql"

/** A server, as tests use it. */
export interface Postgres {
  /** Creates an empty database, and gives its URL. */
  readonly database: (options?: string) => Promise<string>
}

const skipIfMissing = (): void => {
  const isMissing = inject("postgres") === undefined
  beforeEach(({ skip }) => skip(isMissing, MISSING))
  beforeAll(() => {
    if (isMissing && process.env.CI === "true") throw new Error(MISSING)
    if (isMissing) console.warn(`Skipped: ${MISSING}`)
  })
}

const createDatabase = async (origin: string, options = ""): Promise<string> => {
  const name = `test${randomInt(2 ** 47)}`
  await query(`${origin}/postgres`, `CREATE DATABASE ${name} ${options}`)
  return name
}

/** The server that all files share. Its roles and statistics are shared too. This file's databases end with it. */
export const usePostgres = (): Postgres => {
  skipIfMissing()
  const origin = inject("postgres")
  const names: Array<string> = []
  afterAll(() => Promise.all(names.map((name) => query(`${origin}/postgres`, `DROP DATABASE ${name} WITH (FORCE)`))))

  return {
    database: async (options) => {
      const name = await createDatabase(origin, options)
      names.push(name)
      return `${origin}/${name}`
    },
  }
}

/** A server of this file's own, with PostgreSQL's default settings, for tests that crash it. */
export const useOwnPostgres = (): Postgres & Pick<Server, "crash" | "start"> => {
  skipIfMissing()
  let server: Server
  beforeAll(async () => {
    server = await startServer()
    return server?.remove
  })

  return {
    database: async (options) => `${server.origin}/${await createDatabase(server.origin, options)}`,
    crash: () => server.crash(),
    start: () => server.start(),
  }
}
