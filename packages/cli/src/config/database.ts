import { homedir } from "node:os"
import type * as Options from "@effect/cli/Options"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { makeRuntime, type Runtime, type WakelineError } from "wakeline/effect"
import { flag, text } from "../syntax/flags.ts"
import { databasePath, type Machine } from "./settings.ts"

/** The machine that this process runs on. */
export const thisMachine = (): Machine => ({ platform: process.platform, home: homedir(), cwd: process.cwd() })

/** `--db`, which every command with sessions takes. */
export const db: Options.Options<string | undefined> = flag(
  "db FILE",
  text,
  "The database (default: $WAKELINE_DB, else in your data directory)",
)

/** The database that `--db` and the environment name. */
export const locateDatabase = (flag: string | undefined): string => databasePath(flag, process.env, thisMachine())

/** A runtime with no model, for sessions that exist. A missing database reads as an empty one and is not created. */
export const openStored = Effect.fnUntraced(function* (
  flag: string | undefined,
): Effect.fn.Return<Runtime, WakelineError, FileSystem | Scope> {
  const fs = yield* FileSystem
  const file = locateDatabase(flag)

  // Whatever else is wrong with the path, the runtime has the better message for it.
  const exists = yield* Effect.orElseSucceed(fs.exists(file), () => true)
  return yield* makeRuntime({ db: exists ? file : ":memory:" })
})
