// Frees the checkpoints that no session names any more.
import * as fs from "node:fs"
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type * as Promised from "wakeline"
import type { Runtime, WakelineError } from "wakeline/effect"
import { tryLstat } from "../file-system.ts"
import { type Log, withEitherRuntime } from "../host/either-api.ts"
import { redoPrefix } from "./redo.ts"
import { attempt, digestOf, git, NO_HEAD, storesDirectory } from "./store.ts"
import { checkpointIn } from "./timeline.ts"

// A checkpoint that another process is taking is on disk before it is in the log.
const GRACE_MS = 60_000

/** Removes the checkpoints of deleted sessions from this machine. It takes the runtime of either API. */
export function pruneCheckpoints(runtime: Runtime): Effect.Effect<void, WakelineError>
export function pruneCheckpoints(runtime: Promised.Runtime): Promise<void>
export function pruneCheckpoints(
  runtime: Runtime | Promised.Runtime,
): Effect.Effect<void, WakelineError> | Promise<void> {
  return withEitherRuntime(runtime, pruneAll)
}

const listing = (directory: string): ReadonlyArray<string> =>
  fs.existsSync(directory) ? fs.readdirSync(directory) : []

const pruneAll = Effect.fnUntraced(function* (log: Log): Effect.fn.Return<void, WakelineError> {
  const database = yield* log.databaseId
  const stores = listing(storesDirectory()).filter((name) => name.startsWith(`${database}-`))
  if (stores.length === 0) return

  const before = Date.now() - GRACE_MS
  const named = new Map(stores.map((name) => [name, new Set<string>()]))
  const read = new Set<string>()
  // Until no session is new, since a fork may be made meanwhile of one that is then deleted.
  for (let unread = yield* log.roots; unread.length > 0; unread = (yield* log.roots).filter((id) => !read.has(id))) {
    for (const id of unread) {
      read.add(id)
      yield* Stream.runForEach(log.events(id, { follow: false }), (event) =>
        Effect.sync(() => {
          const { workspace = "", state, from } = checkpointIn(event) ?? {}
          const hashes = named.get(`${database}-${digestOf(workspace)}`)
          for (const each of [state, from]) if (each) hashes?.add(each.tree).add(each.omitted)
        }),
      ).pipe(Effect.catchTag("UnknownSession", () => Effect.void))
    }
  }
  for (const [name, hashes] of named) yield* attempt(() => prune(Path.join(storesDirectory(), name), hashes, before))
})

const prune = async (directory: string, named: ReadonlySet<string>, before: number): Promise<void> => {
  const isOld = (path: string): boolean => (tryLstat(Path.join(directory, path))?.ctimeMs ?? 0) < before
  if (named.size === 0 && isOld("tmp")) {
    const scripts = listing(storesDirectory()).filter((name) => name.startsWith(redoPrefix(directory)))
    for (const name of scripts) fs.rmSync(Path.join(storesDirectory(), name), { force: true })
    return fs.promises.rm(directory, { recursive: true, force: true })
  }

  for (const folder of ["refs/checkpoints", "omitted", "tmp"]) {
    const unused = listing(Path.join(directory, folder)).filter(
      (name) => !named.has(name) && isOld(`${folder}/${name}`),
    )
    for (const name of unused) fs.rmSync(Path.join(directory, folder, name), { force: true })
  }
  fs.writeFileSync(Path.join(directory, "HEAD"), NO_HEAD)
  await git(directory, ["prune", `--expire=${new Date(before).toISOString()}`])
}
