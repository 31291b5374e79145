import * as Effect from "effect/Effect"
import type { Agent, WakelineError } from "wakeline/effect"
import { type Changes, contentOf, isCertain, presentOf, UNKNOWN } from "../checkpoints/changes.ts"
import { attempt, CheckpointStore, fromGitPath, type GitPath } from "../checkpoints/store.ts"
import { timelineOf } from "../checkpoints/timeline.ts"
import { byFile, type History } from "../checkpoints/undo-edits.ts"
import { type Plan, planOf, withoutCheckpoints } from "../checkpoints/undo-plan.ts"
import { onDisk } from "../file-system.ts"
import { diffOf } from "../files/diff.ts"
import { load } from "../files/disk.ts"
import { hashOf } from "../files/seen.ts"
import { redact } from "../secrets.ts"
import { locate, type Workspace } from "../workspace.ts"

/** The diff of each file that a root agent's tree has changed, and that is not as it was. */
export const changesBy = Effect.fnUntraced(function* (
  workspace: Workspace,
  root: Agent,
): Effect.fn.Return<ReadonlyArray<string>, WakelineError> {
  const { database, spans, edits } = yield* timelineOf(root.events({ follow: false }), workspace.root)
  const store = database === undefined ? undefined : new CheckpointStore(workspace, database)
  const plain = { plan: withoutCheckpoints(edits), recorded: [] }
  const { plan, recorded } = store
    ? yield* attempt(async () => {
        const plan = await planOf(store, spans, edits)
        const recorded: Array<string | undefined> = []
        for (const [name, changes] of plan.recorded) recorded.push(await recordedChange(store, name, changes))
        return { plan, recorded }
      }).pipe(Effect.orElseSucceed(() => plain))
    : plain

  const logged = yield* Effect.forEach(byFile(plan.edits), (history) => changeIn(workspace, root, plan, history))
  return [...recorded, ...logged].filter((diff) => diff !== undefined).map((diff) => redact(workspace.secrets, diff))
})

const recordedChange = async (store: CheckpointStore, name: GitPath, changes: Changes): Promise<string | undefined> => {
  const [{ before }] = changes
  if (before === UNKNOWN) return `[${fromGitPath(name)} has changed. Its earlier content was not kept.]\n`
  const { version, bytes } = presentOf(store, name)
  if (version === before) return undefined
  if (version === UNKNOWN) return `[${fromGitPath(name)} has changed, and is too large to compare.]\n`

  const diff = diffOf(fromGitPath(name), await contentOf(store, before), bytes)
  const isTheirsAlone = changes.every(
    (each, at) => isCertain(each) && each.after === (changes[at + 1]?.before ?? version),
  )
  return isTheirsAlone ? diff : `${diff}[Something other than the agent has changed it too.]\n`
}

const changeIn = (
  workspace: Workspace,
  root: Agent,
  { contents }: Plan,
  history: History,
): Effect.Effect<string | undefined, WakelineError> => {
  const [{ path, before }] = history

  return Effect.gen(function* () {
    const location = yield* locate(workspace, path)
    const now = (yield* load(location))?.bytes
    const present = now ? hashOf(now) : null
    if (present === before) return undefined

    const old = before === null ? undefined : (contents.get(before) ?? (yield* root.ctx.getBlob(before)))
    if (before !== null && !old) return `[${location.relative} has changed. Its earlier content was not kept.]\n`

    const diff = diffOf(location.relative, old && Buffer.from(old), now)
    const isTheirsAlone = history.every(({ after }, at) => after === (history[at + 1]?.before ?? present))
    return isTheirsAlone ? diff : `${diff}[Something other than the file tools has changed it too.]\n`
  }).pipe(
    onDisk(path),
    Effect.catchTag("ToolError", ({ message }) => Effect.succeed(`[${message}]\n`)),
  )
}
