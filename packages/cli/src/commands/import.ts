import { open } from "node:fs/promises"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { makeRuntime } from "wakeline/effect"
import { dbFlag, locateDatabase } from "../config/database.ts"
import { type Failure, toFailure, usageError } from "../process/failure.ts"
import { print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { operand, text } from "../syntax/flags.ts"

/** A file is opened at once, so that a wrong path creates no database. */
const openRecording = Effect.fnUntraced(function* (
  file: string,
): Effect.fn.Return<AsyncIterable<Uint8Array>, Failure, Scope.Scope> {
  if (file === "-") return process.stdin

  const refuse = (why: string): Failure => usageError(`Cannot read ${file}: ${why}`)
  const handle = yield* Effect.acquireRelease(
    Effect.tryPromise({ try: () => open(file), catch: (error) => refuse(toFailure(error).message) }),
    (handle) => Effect.promise(() => handle.close()),
  )
  if ((yield* Effect.promise(() => handle.stat())).isDirectory()) return yield* refuse("it is a directory.")
  return handle.createReadStream()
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
  { file: operand("FILE", text), db: dbFlag },
  Effect.fnUntraced(function* ({ file, db }) {
    const recording = yield* openRecording(file)
    const runtime = yield* makeRuntime({ db: locateDatabase(db) })
    yield* print(`${yield* runtime.import(recording)}\n`)
  }),
)
