// Takes a checkpoint before and after each call that can write, and logs it in the root's session.

import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Agent, AgentContext, Tool, WakelineError } from "wakeline/effect"
import { emitWhileClosing } from "wakeline/port"
import { rootOf } from "../agent-tree.ts"
import { redact } from "../secrets.ts"
import { headOf } from "../text.ts"
import { warnOnce } from "../warning.ts"
import type { Workspace } from "../workspace.ts"
import { captureState, isSame, UnsuitableWorkspace, WorkspaceState } from "./capture.ts"
import { privateModes } from "./private-modes.ts"
import { CheckpointStore, DATABASE_SCOPE, fromGitPath } from "./store.ts"

/** The name of the `custom` event that logs a checkpoint. */
export const CHECKPOINT = "checkpoint"

/** That event's data. All that differs between `from` and `state` is the work of the call. */
export const Checkpoint = Schema.Struct({
  edge: Schema.Literal("before", "during", "after"),
  session: Schema.String,
  call: Schema.String,
  tool: Schema.String,
  workspace: Schema.String,
  database: Schema.String.pipe(Schema.pattern(/^[0-9a-f]{16}$/)),
  /** A checkpoint that failed has none. */
  state: Schema.optional(WorkspaceState),
  from: Schema.optional(WorkspaceState),
  /** Other calls were running too. */
  overlaps: Schema.optional(Schema.Boolean),
})
/** A decoded `Checkpoint`. */
export type Checkpoint = typeof Checkpoint.Type

/** These log each of their changes by themselves, and give its diff with their result. */
export const FILE_TOOLS: ReadonlyArray<string> = ["write_file", "edit_file"]

const MAX_DIFF_CHARS = 8000

const SLOW_MS = 1000
const SLOW =
  "Recording the workspace's files, so that calls can be undone. Only new and changed files take time. " +
  "You can cancel the turn, ignore large folders in .gitignore, or turn checkpoints off (--no-checkpoints)."

interface Running {
  readonly agent: Agent
  readonly callId: string
  readonly name: string
}

// A durable or background call may wait for days, and what the user does meanwhile must not count as its work.
const isRecorded = ({ writes, durable, background }: Tool, agent: Agent): boolean =>
  writes !== false && !durable && !background && agent.permissions !== "read-only"

/** The extension that records a workspace around the calls of an agent and its descendants. */
export const checkpoints =
  (workspace: Workspace) =>
  (ctx: AgentContext): void => {
    const root = rootOf(ctx.agent)
    const oneAtATime = Effect.unsafeMakeSemaphore(1).withPermits(1)
    const running = new Set<Running>()
    let store: CheckpointStore | undefined
    let last: WorkspaceState | undefined
    let isOff = false

    const openStore = Effect.map(
      ctx.shared<string>(DATABASE_SCOPE).update("id", (id) => id ?? randomBytes(8).toString("hex")),
      (id = "") => new CheckpointStore(workspace, id),
    )

    const take = (
      store: CheckpointStore,
      onLarge: () => void,
    ): Effect.Effect<WorkspaceState | undefined, WakelineError> =>
      Effect.tryPromise({
        try: (signal) => captureState(store, { signal, onLarge }),
        catch: (error) => error as Error,
      }).pipe(
        Effect.catchAll((error) => {
          isOff = error instanceof UnsuitableWorkspace
          const what = isOff ? "Checkpoints are off" : "A checkpoint failed"
          const text = `${what}, so an undo will not take back what commands do. ${error.message}`
          return Effect.as(warnOnce(root, redact(workspace.secrets, text)), undefined)
        }),
      )

    /** Calls overlap, so the log has a chain of states, and each link belongs to one call or to none. */
    const link = Effect.fnUntraced(function* (
      store: CheckpointStore,
      call: Running,
      state: WorkspaceState | undefined,
    ): Effect.fn.Return<void, WakelineError> {
      const edge = running.delete(call) ? "after" : "before"
      const [from, others] = [last, [...running]]
      const owner = edge === "after" ? call : others.at(-1)
      if (edge === "before") running.add(call)
      last = state

      const place = { workspace: workspace.root, database: store.database, state }
      const log = (of: Running, more: Partial<Checkpoint>): Effect.Effect<void, WakelineError> => {
        const who = { session: of.agent.id, call: of.callId, tool: of.name }
        const overlaps = others.some((other) => other !== of) || undefined
        // A call that a close interrupts gets its last checkpoint too. Without it, an undo would skip its files.
        return emitWhileClosing(root, CHECKPOINT, { ...who, ...place, overlaps, ...more })
      }

      if (owner === undefined || !from || !state || isSame(from, state)) return yield* log(call, { edge })
      yield* log(owner, { edge: owner === call ? edge : "during", from })
      if (owner !== call) yield* log(call, { edge })
      if (from.tree !== state.tree && !FILE_TOOLS.includes(owner.name)) yield* logDiff(store, owner, from, state)
    })

    const mark = (call: Running): Effect.Effect<void, WakelineError> =>
      Effect.gen(function* () {
        store ??= yield* openStore
        const large = yield* Effect.makeLatch()
        const tell = Effect.delay(Effect.uninterruptible(warnOnce(root, SLOW)), SLOW_MS)
        yield* large.whenOpen(tell).pipe(Effect.ignore, Effect.interruptible, Effect.forkScoped)
        // With checkpoints off, the call is still logged, so that an undo can say what it leaves.
        const state = isOff ? undefined : yield* take(store, () => large.unsafeOpen())
        yield* Effect.uninterruptible(link(store, call, state))
      }).pipe(Effect.scoped, oneAtATime)

    ctx.hook({
      aroundTool: (call, tool, run) => {
        if (!isRecorded(tool, call.agent)) return run
        const finish = Effect.suspend(() => (running.has(call) ? Effect.ignore(mark(call)) : Effect.void))
        return Effect.ensuring(Effect.zipRight(mark(call), run), finish)
      },
    })
  }

/** A private file may be a key that nobody has named as a secret, so its lines stay out of the log. */
const publicDiff = async (store: CheckpointStore, from: WorkspaceState, to: WorkspaceState): Promise<string> => {
  const patch = await store.git(["diff-tree", "-p", from.tree, to.tree])
  const hidden = new Set([...privateModes(store).keys()].map((name) => `diff --git a/${name} b/${name}`))
  return patch
    .split(/(?<=\n)(?=diff --git )/)
    .map((file) => {
      const [header = ""] = file.split("\n", 1)
      // Git quotes an odd name, which then cannot be looked up.
      const isPrivate = hidden.has(header) || (hidden.size > 0 && header.endsWith('"'))
      return isPrivate ? `${header}\n[not shown, as the file may be private]\n` : file
    })
    .join("")
}

/** For interfaces, in the log of the agent that made the call. The model never sees it. */
const logDiff = (
  store: CheckpointStore,
  { agent, callId }: Running,
  from: WorkspaceState,
  to: WorkspaceState,
): Effect.Effect<void> =>
  Effect.tryPromise(() => publicDiff(store, from, to)).pipe(
    Effect.flatMap((patch) => {
      const text = redact(store.workspace.secrets, fromGitPath(patch.slice(0, 8 * MAX_DIFF_CHARS)))
      const diff = text.length > MAX_DIFF_CHARS ? `${headOf(text, MAX_DIFF_CHARS)}\n[diff cut]\n` : text
      return agent.ctx.emit("call.changed", { call: callId, diff })
    }),
    Effect.ignore,
  )
