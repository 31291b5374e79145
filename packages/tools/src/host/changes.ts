import * as Effect from "effect/Effect"
import type { Agent, WakelineError } from "wakeline/effect"
import { diffOf } from "../files/diff.ts"
import { load } from "../files/disk.ts"
import { type History, historiesIn } from "../files/restore.ts"
import { hashOf } from "../files/seen.ts"
import { redact } from "../secrets.ts"
import { locate, onDisk, type Workspace } from "../workspace.ts"

/** The diff of each file that the file tools of a root agent's tree have changed, and that is not as it was. */
export const changesBy = (workspace: Workspace, root: Agent): Effect.Effect<ReadonlyArray<string>, WakelineError> =>
  historiesIn(root.events({ follow: false })).pipe(
    Effect.flatMap((histories) => Effect.forEach(histories, (history) => changeIn(workspace, root, history))),
    Effect.map((diffs) => diffs.filter((diff) => diff !== undefined).map((diff) => redact(workspace.secrets, diff))),
  )

const changeIn = (
  workspace: Workspace,
  root: Agent,
  history: History,
): Effect.Effect<string | undefined, WakelineError> => {
  const [{ path, before }] = history

  return Effect.gen(function* () {
    const location = yield* locate(workspace, path)
    const now = (yield* load(location))?.bytes
    const present = now ? hashOf(now) : null
    if (present === before) return undefined

    const old = before === null ? undefined : yield* root.ctx.getBlob(before)
    if (before !== null && !old) return `[${location.relative} has changed. Its earlier content was not kept.]\n`

    const diff = diffOf(location.relative, old && Buffer.from(old), now)
    const isTheirsAlone = history.every(({ after }, at) => after === (history[at + 1]?.before ?? present))
    return isTheirsAlone ? diff : `${diff}[Something other than the file tools has changed it too.]\n`
  }).pipe(
    onDisk(path),
    Effect.catchTag("ToolError", ({ message }) => Effect.succeed(`[${message}]\n`)),
  )
}
