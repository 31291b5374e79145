// What a session's checkpoints can tell. Nothing here writes to the workspace or the log.
import { existsSync } from "node:fs"
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import { InvalidInput, type Runtime, type WakelineError } from "wakeline/effect"
import { onDisk } from "../file-system.ts"
import { topOf } from "../repository.ts"
import { locate, openWorkspace, type WorkspaceOptions } from "../workspace.ts"
import { type Bisection, type BisectOptions, bisect } from "./bisect.ts"
import { type BlamedLine, blameOf } from "./blame.ts"
import { changesByFile, isCertain } from "./changes.ts"
import { patchOf } from "./patch.ts"
import { attempt, CheckpointStore, fromGitPath, storesDirectory, toGitPath } from "./store.ts"
import { timelineOf } from "./timeline.ts"

type Attempt<A> = Effect.Effect<A, WakelineError>

/** The changes that a root session and its descendants have made to a workspace. */
export interface FileHistory {
  /** Some calls have no checkpoints, so their changes are missing from all of this. */
  readonly hasGaps: boolean
  /** A patch that `git apply` takes, of one turn or of all, and the changed paths that it cannot show. */
  readonly diff: (turn?: number) => Attempt<{ readonly patch: Uint8Array; readonly leftOut: ReadonlyArray<string> }>
  readonly blame: (path: string) => Attempt<ReadonlyArray<BlamedLine>>
  readonly bisect: (options: BisectOptions) => Attempt<Bisection>
}

/** Reads the checkpoints of a root session, with a runtime of the Effect API. */
export const fileHistory = Effect.fnUntraced(function* (
  runtime: Runtime,
  id: string,
  options: WorkspaceOptions = {},
): Effect.fn.Return<FileHistory, WakelineError> {
  const refuse = (message: string): InvalidInput => new InvalidInput({ message })
  const { root } = yield* runtime.session(id)
  if (root !== id) return yield* refuse(`The changes of "${id}" are logged in "${root}". Name that session.`)

  const workspace = yield* openWorkspace({ ...options, protect: [storesDirectory(), ...(options.protect ?? [])] })
  const { database, spans, failures, elsewhere } = yield* timelineOf(
    runtime.events(id, { follow: false }),
    workspace.root,
  )
  if (database === undefined) {
    const why = elsewhere ? `They are of ${elsewhere.workspace}.` : "They were off, or no call could write."
    return yield* refuse(`"${id}" has no checkpoints of ${workspace.root}. ${why}`)
  }
  if (spans.length === 0 && failures.length > 0) {
    return yield* refuse(`The checkpoints of "${id}" failed or were off, so its changes are unknown. Its log says why.`)
  }
  const store = new CheckpointStore(workspace, database)
  if (!existsSync(store.directory)) {
    return yield* refuse(`The checkpoints of "${id}" are not on this machine: ${store.directory} is missing.`)
  }

  return {
    hasGaps: failures.length > 0,
    diff: Effect.fnUntraced(function* (turn) {
      const chosen = spans.filter(({ author }) => turn === undefined || author.turn === turn)
      const files = yield* attempt(() => changesByFile(store, chosen))
      const top = topOf(workspace)
      const leftOut = [...files].filter(([, changes]) => !changes.every(isCertain)).map(([name]) => fromGitPath(name))
      return { patch: yield* attempt(() => patchOf(store, files, top)), leftOut }
    }),
    blame: (path) =>
      onDisk(path)(locate(workspace, path)).pipe(
        Effect.mapError(({ message }) => refuse(message)),
        Effect.map(({ relative }) => toGitPath(Path.normalize(relative))),
        Effect.flatMap((name) =>
          attempt(async () => blameOf(store, name, (await changesByFile(store, spans)).get(name) ?? [])),
        ),
      ),
    bisect: (options) => bisect(store, spans, options),
  }
})
