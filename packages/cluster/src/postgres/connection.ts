import { Socket } from "node:net"
import * as Reactivity from "@effect/experimental/Reactivity"
import type { SqlError } from "@effect/sql/SqlError"
import * as PgClient from "@effect/sql-pg/PgClient"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import Pg from "pg"
import { InvalidInput, StoreError } from "wakeline/effect"
import { inRealTime } from "wakeline/port"
import { ROWS_LOST } from "./format-2-functions.ts"

/** What the statements rely on, whatever the server's own defaults are. */
const SETTINGS = [
  // Every query looks up a few rows by index, in less time than compiling it would take.
  "-c jit=off",
  // What follows the wait for a lock must see what the lock's holder did.
  "-c default_transaction_isolation=read\\ committed",
  // The cluster's tables hold times without a zone, and a dead node must not outlive the end of summer time.
  "-c timezone=UTC",
].join(" ")

/** A database's address and time-out. */
export interface Server {
  readonly url: string
  /** Its host, port and name. Messages use this, and never the URL. */
  readonly name: string
  readonly timeoutMs: number
}

/** Reads a URL. It may hold a password anywhere, above all when it is malformed, so a refusal quotes none of it. */
export const serverAt = (url: string, timeoutMs: number): Effect.Effect<Server, InvalidInput> => {
  const malformed = new InvalidInput({
    message:
      "Cannot read the PostgreSQL URL. Write postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
      "and percent-encode any / ? # @ or = within a part.",
  })
  if (!/^postgres(ql)?:\/\/[^/?#]*(\/[^?#@=]*)?(\?[^#@]*)?$/i.test(url)) return malformed

  return Effect.try({
    try: () => {
      const { host, port, database } = new Pg.Client({ connectionString: url })
      return { url, name: `${host}:${port}/${database}`, timeoutMs }
    },
    catch: (error) =>
      error instanceof Error && "path" in error
        ? new InvalidInput({ message: `Cannot read the file ${error.path}, which the PostgreSQL URL names.` })
        : malformed,
  })
}

/** The driver's own time-out would leave a silent connection in the pool, where it would fail query after query. */
const socketWithTimeout = (timeoutMs: number): Socket => {
  const socket = new Socket()
  return socket.setTimeout(timeoutMs, () => socket.destroy(new Error(`no answer for ${timeoutMs / 1000} s`)))
}

/** The pool attaches the client, with its password, to an idle connection's error, which may be a query's `cause` too. */
const forgetClient = (error: Error): void => void Reflect.deleteProperty(error, "client")

/** A pool of up to `max` connections, each opened when it is first needed. */
export const connect = (
  { url, timeoutMs }: Server,
  size: Pick<Pg.PoolConfig, "max" | "pipeline">,
): Effect.Effect<PgClient.PgClient, never, Scope.Scope> => {
  const open = Effect.sync(() => {
    const pool = new Pg.Pool({
      connectionString: url,
      ...size,
      fallback_application_name: "wakeline",
      stream: () => socketWithTimeout(timeoutMs),
      connectionTimeoutMillis: timeoutMs,
      idleTimeoutMillis: timeoutMs / 2,
      allowExitOnIdle: true,
      options: SETTINGS,
      statement_timeout: timeoutMs,
      lock_timeout: Math.ceil(timeoutMs / 4),
      idle_in_transaction_session_timeout: Math.ceil(timeoutMs / 2),
    })
    // A broken connection fails its query, if it has one. With no listener it would also end the process.
    return pool.on("error", forgetClient).on("connect", (client) => client.on("error", () => {}))
  })
  const end = (pool: Pg.Pool): Effect.Effect<unknown> =>
    inRealTime(Effect.timeoutOption(Effect.interruptible(Effect.promise(() => pool.end())), "1 second"))

  return PgClient.fromPool({ acquire: Effect.acquireRelease(open, end) }).pipe(
    Effect.provide(Reactivity.layer),
    Effect.orDie,
  )
}

/** Whether the server ran the statement and rolled it back, with a connection that is still good. */
export const isRefusal = ({ cause }: SqlError): boolean =>
  cause instanceof Pg.DatabaseError && !/^(08|28|3D|53300|57P)/.test(cause.code ?? "")

/** Whether the statement went out and its answer never came. */
export const isUnanswered = (error: SqlError): boolean =>
  !isRefusal(error) && !error.message.startsWith("Failed to acquire connection")

const detailOf = (cause: unknown): string =>
  cause instanceof AggregateError ? detailOf(cause.errors[0]) : cause instanceof Error ? cause.message : String(cause)

/** The SQLSTATEs of a schema, a table and a function that do not exist. */
const NO_SUCH_OBJECT: ReadonlyArray<string> = ["3F000", "42P01", "42883"]

/** A failure in words that name its cause and its remedy. */
export const explain = ({ name }: Server, error: SqlError): StoreError => {
  const { cause } = error
  const detail = detailOf(cause)
  const code = cause instanceof Pg.DatabaseError ? (cause.code ?? "") : ""
  const failure = (reason: StoreError["reason"], problem: string, remedy: string): StoreError =>
    new StoreError({ reason, message: `PostgreSQL at ${name} ${problem} (${detail}). ${remedy}`, cause })

  if (code.startsWith("28") || detail.startsWith("SASL")) {
    return failure("unusable", "refused the login", "Check the user and the password.")
  }
  if (code === "3D000") return failure("unusable", "has no such database", "Create it with createdb.")
  if (code === "42501") {
    return failure("unusable", "denied access", 'Let the user create and use the schema "wakeline".')
  }
  if (NO_SUCH_OBJECT.includes(code)) {
    return failure(
      "unusable",
      "has lost wakeline's tables or functions",
      "Restore a backup, or drop the schema and restart to begin anew.",
    )
  }
  if (code === ROWS_LOST) return failure("damaged", "has lost rows", "Restore a backup, or use a new session.")
  if (code.startsWith("XX00")) return failure("damaged", "is damaged", "Restore a backup.")
  if (code === "57014") {
    return failure("unavailable", "gave up a statement", "Try again when it is less busy, or raise timeoutMs.")
  }
  if (code === "53300") {
    return failure("unavailable", "has no connection to spare", "Raise its max_connections, or the user's limit.")
  }
  if (code === "" && /certificate|support SSL/i.test(detail)) {
    return failure(
      "unusable",
      "offers no trusted TLS",
      "Check the URL's sslmode, or name its CA's file as sslrootcert.",
    )
  }
  if (isRefusal(error)) return failure("unavailable", "refused a statement", "Its log may say more.")
  return failure("unavailable", "cannot be reached", "Check that it is running, and try again.")
}
