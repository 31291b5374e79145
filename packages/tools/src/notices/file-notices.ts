// A notice never wakes an agent, so looking just before each step is as good as watching, and needs no watchers.
import { randomUUID } from "node:crypto"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { Agent, AgentContext, Memory, WakelineError } from "wakeline/effect"
import { type Seen, seenBy } from "../files/seen.ts"
import type { Workspace } from "../workspace.ts"
import { type Fingerprint, makeScan, type Scan } from "./fingerprints.ts"
import { type Change, noticeOf } from "./notice.ts"
import { type FileWatcher, openReports, reportedTo } from "./reported.ts"
import { seenChanges } from "./seen-changes.ts"
import { openWatch, type Watch, watchedBy } from "./watched.ts"

/** A notice, and what to remember once it is sent. A pair with no value removes its key. */
interface Outgoing {
  readonly id: string
  readonly text: string
  readonly seen: Readonly<Record<string, Seen>>
  readonly watched: ReadonlyArray<readonly [string, Fingerprint?]>
  readonly reported?: Readonly<Record<string, Fingerprint | undefined>>
}

const NO_WATCH: Watch = Effect.succeed({ changes: [], memos: {} })

const isSameFile = (a: Change, b: Change): boolean => a.path === b.path

const outboxOf = (agent: Agent): Memory<Outgoing> => agent.ctx.memory("file-notices")

/** The extension that tells each agent of changes to the files that it has seen, and this one of watched files. */
export const fileNotices =
  (workspace: Workspace, globs: ReadonlyArray<string>, watcher?: FileWatcher) =>
  (ctx: AgentContext): Effect.Effect<void, WakelineError> =>
    Effect.gen(function* () {
      const scan = makeScan(workspace)
      const watch = globs.length === 0 ? NO_WATCH : yield* openWatch(workspace, scan, ctx.agent, globs)
      const reports =
        watcher && !ctx.dryRun
          ? yield* Scope.extend(openReports(workspace, scan, ctx.agent, watcher), ctx.scope)
          : NO_WATCH

      ctx.hook({ beforeStep: ({ agent }) => notify(workspace, scan, agent, watch, reports) })
      ctx.descendants(({ hook }) => hook({ beforeStep: ({ agent }) => notify(workspace, scan, agent) }))
    })

/**
 * Sending and remembering are separate commits. So the notice is first written down whole, with an id: after a kill
 * at any point it is sent again, and the inbox takes an id once.
 */
const notify = Effect.fnUntraced(function* (
  workspace: Workspace,
  scan: Scan,
  agent: Agent,
  watch: Watch = NO_WATCH,
  reports: Watch = NO_WATCH,
): Effect.fn.Return<void, WakelineError> {
  yield* emptyOutbox(agent)

  const [seen, watched, reported] = [yield* seenChanges(workspace, scan, agent), yield* watch, yield* reports]
  const changes = [
    ...seen.changes,
    ...watched.changes,
    ...Arr.differenceWith(isSameFile)(reported.changes, watched.changes),
  ]
  if (changes.length === 0) return yield* watchedBy(agent).set(watched.memos)

  yield* outboxOf(agent).set({
    notice: {
      id: `files-${randomUUID()}`,
      text: noticeOf(changes),
      seen: seen.memos,
      reported: reported.memos,
      watched: Object.entries(watched.memos).map(([key, value]) => (value === undefined ? [key] : [key, value])),
    },
  })
  yield* emptyOutbox(agent)
})

const emptyOutbox = Effect.fnUntraced(function* (agent: Agent): Effect.fn.Return<void, WakelineError> {
  const notice = outboxOf(agent).get("notice")
  if (notice === undefined) return

  const deliver = Effect.all([
    agent.inject(notice.text, { id: notice.id, sender: { kind: "extension", name: "files" } }),
    seenBy(agent).set(notice.seen),
    reportedTo(agent).set(notice.reported ?? {}),
    watchedBy(agent).set(Object.fromEntries(notice.watched.map(([key, value]) => [key, value]))),
  ])
  // Nothing is remembered of a notice that finds no room, so a later step finds the changes again.
  yield* Effect.catchTag(deliver, "InboxFull", () => Effect.void)
  yield* outboxOf(agent).set({ notice: undefined })
})
