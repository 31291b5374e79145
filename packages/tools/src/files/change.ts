import * as Effect from "effect/Effect"
import * as Hash from "effect/Hash"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import type { Agent, ToolResult, WakelineError } from "wakeline/effect"
import { rootOf } from "../agent-tree.ts"
import { onDisk } from "../file-system.ts"
import { REDACTED, redact } from "../secrets.ts"
import { ToolError } from "../tool-error.ts"
import type { Location, Workspace } from "../workspace.ts"
import { diffOf } from "./diff.ts"
import { load, MAX_FILE_BYTES, MAX_FILE_MB, stage } from "./disk.ts"
import { decode } from "./encoding.ts"
import { hashOf, holdsSecret, markSeen } from "./seen.ts"
import { locateWritable } from "./writable.ts"

/** A file's next content, and what to tell the model once it is in place. */
export interface Revision {
  readonly bytes: Buffer
  readonly summary: string
}

/** The name of the `custom` event that is logged before a file is replaced. */
export const FILE_CHANGED = "file.changed"

/** That event's data: the file's real path, and the hashes of its contents. `before` is a blob, or no file. */
export const FileChange = Schema.Struct({
  path: Schema.String,
  before: Schema.NullOr(Schema.String),
  after: Schema.String,
})
/** A decoded `FileChange`. */
export type FileChange = typeof FileChange.Type

type Attempt<A> = Effect.Effect<A, ToolError | WakelineError>

/** Refuses a change because of the file's size. */
export const tooLarge = (path: string): ToolError =>
  new ToolError(`${path} is or would be over ${MAX_FILE_MB} MB, the limit of the file tools. Change it with bash.`)

/** Replaces a file by what `revise` makes of its present content: alone in this process, logged first, and at once. */
export const changeFile = (
  workspace: Workspace,
  agent: Agent,
  path: string,
  revise: (location: Location, before: Buffer | undefined) => Attempt<Revision>,
): Attempt<ToolResult> =>
  Effect.gen(function* () {
    const location = yield* locateWritable(workspace, path, agent.permissions)
    yield* lock(location)

    const before = yield* load(location)
    if (before?.whole === false) return yield* tooLarge(path)
    const { bytes, summary } = yield* revise(location, before?.bytes)
    if (bytes.length > MAX_FILE_BYTES) return yield* tooLarge(path)
    if (before && holdsSecret(workspace, before.bytes) && marksIn(bytes) > marksIn(before.bytes)) {
      return yield* new ToolError(
        `${path} holds a secret that you saw as ${REDACTED}, and writing that back would destroy it. ` +
          "Use edit_file on the text around it.",
      )
    }

    const { commit } = yield* stage(location, bytes)
    yield* Effect.uninterruptible(
      Effect.all([
        logChange(workspace, rootOf(agent), location, before?.bytes, bytes),
        commit,
        markSeen(workspace, agent, location, bytes),
      ]),
    )
    const diff = redact(workspace.secrets, diffOf(location.relative, before?.bytes, bytes))
    return { content: summary, details: { path: location.relative, diff } }
  }).pipe(Effect.scoped, onDisk(path))

/** Keeps what a fork needs to undo the change, unless that is a secret. The root's log has the whole tree's. */
const logChange = Effect.fnUntraced(function* (
  workspace: Workspace,
  root: Agent,
  at: Location,
  before: Buffer | undefined,
  after: Buffer,
): Effect.fn.Return<void, WakelineError> {
  if (before && !holdsSecret(workspace, before)) yield* root.ctx.putBlob(before)
  const change: FileChange = { path: at.real, before: before ? hashOf(before) : null, after: hashOf(after) }
  yield* root.ctx.emit(FILE_CHANGED, change)
})

const marksIn = (bytes: Buffer): number => (decode(bytes)?.text ?? "").split(REDACTED).length - 1

// Files share a fixed number of locks, so that none has to be forgotten when its file is done with.
const LOCKS = 64
const locks = new Map<number, Effect.Semaphore>()

/** Holds a file's lock until the scope ends. */
export const lock = Effect.fnUntraced(function* ({ real }: Location): Effect.fn.Return<void, never, Scope.Scope> {
  const slot = Math.abs(Hash.string(real.toLowerCase())) % LOCKS
  const semaphore = locks.get(slot) ?? Effect.unsafeMakeSemaphore(1)
  locks.set(slot, semaphore)
  yield* Effect.acquireRelease(semaphore.take(1), () => semaphore.release(1))
})
