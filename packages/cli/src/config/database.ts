// Which database a command means, and how to open it.
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type { PostgresOptions } from "wakeline/cluster"
import { type Database, makeRuntime, type Runtime, type WakelineError } from "wakeline/effect"
import { flag, text } from "../syntax/flags.ts"
import type { Flag } from "../syntax/parse.ts"
import { absolutePath, dataPath, type Machine, thisMachine } from "./paths.ts"
import { type Environment, setting } from "./settings.ts"

/** `--db`, which every command with sessions takes. */
export const dbFlag: Flag<string | undefined> = flag(
  "db FILE",
  text,
  "A SQLite file or a postgres:// URL (default: $WAKELINE_DB, else in your data directory)",
)

/** Whether a database's address is a URL of any scheme. Taken for a path, it would name a file by a password. */
const isUrl = (address: string): boolean => /^[a-z][a-z\d+]+:\/\//i.test(address)

/** The passwords of a URL, with the marks around them, since a password alone may be an ordinary word. */
const passwordsIn = (url: string): ReadonlyArray<string> =>
  [/\/\/[^:/]*(:.+@)/.exec(url), /[?&](password=[^&]+)/.exec(url)].flatMap((found) => found?.[1] ?? [])

/** The database: the flag, else `WAKELINE_DB`, else a file in the user's data directory. `.env` has no say. */
export const databasePath = (flag: string | undefined, env: Environment, machine: Machine): string => {
  const given = flag ?? setting(env, "WAKELINE_DB")
  if (given === undefined) return dataPath("sessions.db", env, machine)
  if (isUrl(given.trim())) return given.trim()
  return given === ":memory:" ? given : absolutePath(given, machine)
}

const addressOf = (flag: string | undefined): string => databasePath(flag, process.env, thisMachine())

/** Whether `--db` and the environment name a server, and not a file. */
export const isDatabaseServer = (flag: string | undefined): boolean => isUrl(addressOf(flag))

/** The database that `--db` and the environment name. PostgreSQL's code is loaded only when one is opened. */
export const locateDatabase = (flag: string | undefined, options: PostgresOptions = {}): string | Database => {
  const address = addressOf(flag)
  if (!isUrl(address)) return address

  const loaded = Effect.map(
    Effect.promise(() => import("wakeline/cluster")),
    ({ postgres }) => postgres(address, options),
  )
  return {
    open: Effect.flatMap(loaded, ({ open }) => open),
    join:
      options.runner === undefined
        ? undefined
        : (residence) => Effect.flatMap(loaded, ({ join }) => join?.(residence) ?? Effect.dieMessage("No runner.")),
  }
}

/** What tools must keep away from: the database's file, or the password in its URL. */
export const databaseGuards = (flag: string | undefined): Record<"protect" | "secrets", ReadonlyArray<string>> => {
  const address = addressOf(flag)
  return isUrl(address) ? { protect: [], secrets: passwordsIn(address) } : { protect: [address], secrets: [] }
}

/** A runtime with no model, for sessions that exist. A missing database reads as an empty one and is not created. */
export const openStored = Effect.fnUntraced(function* (
  flag: string | undefined,
): Effect.fn.Return<Runtime, WakelineError, FileSystem | Scope> {
  const fs = yield* FileSystem
  const file = locateDatabase(flag)
  if (typeof file !== "string") return yield* makeRuntime({ db: file })

  // Whatever else is wrong with the path, the runtime has the better message for it.
  const exists = yield* Effect.orElseSucceed(fs.exists(file), () => true)
  return yield* makeRuntime({ db: exists ? file : ":memory:" })
})
