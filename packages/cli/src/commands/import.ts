import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { makeRuntime } from "wakeline/effect"
import { db, locateDatabase } from "../config/database.ts"
import { type Failure, usageError } from "../process/failure.ts"
import { readStdin } from "../process/input.ts"
import { print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { operand, text } from "../syntax/flags.ts"

const MAX_MEGABYTES = 2000

const readRecording = Effect.fnUntraced(function* (file: string): Effect.fn.Return<Uint8Array, Failure, FileSystem> {
  if (file === "-") return yield* readStdin(MAX_MEGABYTES)

  const fs = yield* FileSystem
  return yield* Effect.mapError(fs.readFile(file), ({ description, message }) =>
    usageError(`Cannot read ${file}: ${description ?? message}`),
  )
})

/** `wakeline import`. */
export const importSession: Command = command(
  {
    name: "import",
    usage: "FILE [flags]",
    summary: "Store an exported session, all of it or nothing",
    details: ['It prints the session\'s id. A FILE of "-" is stdin.'],
    examples: ["wakeline import fix.jsonl", "wakeline export fix | wakeline import - --db other.db"],
  },
  { file: operand("FILE", text), db },
  Effect.fnUntraced(function* ({ file, db }) {
    const recording = yield* readRecording(file)
    const runtime = yield* makeRuntime({ db: locateDatabase(db) })
    yield* print(`${yield* runtime.import(recording)}\n`)
  }),
)
