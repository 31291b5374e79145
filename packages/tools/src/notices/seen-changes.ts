// Changes to the files that an agent has seen.
import * as Effect from "effect/Effect"
import type { Agent, WakelineError } from "wakeline/effect"
import { onDisk } from "../file-system.ts"
import { diffOf } from "../files/diff.ts"
import { load } from "../files/disk.ts"
import { decode } from "../files/encoding.ts"
import { withLf } from "../files/replace.ts"
import { hashOf, holdsSecret, MAX_KEPT_BYTES, type Seen, seenBy, seenContent } from "../files/seen.ts"
import { locate, type Workspace } from "../workspace.ts"
import type { Fingerprint, Scan } from "./fingerprints.ts"
import { type Change, DIFF_CHARS, MAX_NAMED } from "./notice.ts"

/** What to tell an agent, and what to remember of each file once it has been told. */
export interface Findings<Memo> {
  readonly changes: ReadonlyArray<Change>
  readonly memos: Readonly<Record<string, Memo>>
}

// A longer diff would hardly fit in a notice, and the work of finding it grows with the square.
const MAX_CHANGED_LINES = 300

/** The seen files that are not as the agent last heard. Only a change that is shown in full counts as seen. */
export const seenChanges = Effect.fnUntraced(function* (
  workspace: Workspace,
  scan: Scan,
  agent: Agent,
): Effect.fn.Return<Findings<Seen>, WakelineError> {
  const seen = seenBy(agent).entries()
  const present = yield* scan(seen.map(([path]) => path))
  const changes: Array<Change> = []
  const memos = new Map<string, Seen>()
  let room = DIFF_CHARS

  for (const [path, { hash, told = hash }] of seen) {
    const now = present.get(path)
    if (now === undefined || now === told) continue

    const kind = kindOf(hash, now)
    const canShow = kind === "changed" && changes.length < MAX_NAMED
    const shown = canShow ? yield* show(workspace, agent, path, hash, room) : undefined
    room -= shown?.detail.length ?? 0

    changes.push({ path, kind, detail: shown?.detail ?? (kind === "changed" ? " (read it again to see how)" : "") })
    memos.set(path, shown || now === hash ? { hash: shown?.hash ?? hash } : { hash, told: now })
  }
  return { changes, memos: Object.fromEntries(memos) }
})

const kindOf = (hash: string, now: Fingerprint): Change["kind"] => {
  if (now === null) return "deleted"
  return now === hash ? "restored" : "changed"
}

/** The whole difference from the content with this hash, if it fits in `room`. The next diff will start from here. */
const show = Effect.fnUntraced(function* (
  workspace: Workspace,
  agent: Agent,
  path: string,
  hash: string,
  room: number,
): Effect.fn.Return<{ readonly detail: string; readonly hash: string } | undefined, WakelineError> {
  const before = yield* seenContent(agent, hash)
  const after = yield* Effect.flatMap(locate(workspace, path), (location) => load(location, MAX_KEPT_BYTES)).pipe(
    onDisk(path),
    Effect.orElseSucceed(() => undefined),
  )
  if (before === undefined || !after?.whole) return undefined
  if ([before, after.bytes].some((bytes) => holdsSecret(workspace, bytes))) return undefined

  const detail = differenceOf(path, before, after.bytes)
  if (detail === undefined || detail.length > room) return undefined
  return yield* Effect.as(agent.ctx.putBlob(after.bytes), { detail, hash: hashOf(after.bytes) })
})

const differenceOf = (path: string, before: Buffer, after: Buffer): string | undefined => {
  const [oldText, newText] = [before, after].map((bytes) => decode(bytes)?.text)
  if (oldText === undefined || newText === undefined) return undefined
  if (withLf(oldText) === withLf(newText)) return " (only in its line endings or encoding)"

  // A diff that was cut says so in brackets, with which no line of a hunk begins.
  const diff = diffOf(path, before, after, MAX_CHANGED_LINES)
  return diff.includes("\n[") ? undefined : diff.slice(diff.indexOf("\n@@ "), -1)
}
