// Writes in the form that `wakeline.commit` takes them, and its answers.
import { SessionBusy } from "wakeline/effect"
import type { Batch, InboxLimits, Lease, Mail, SharedChange, SharedLimits } from "wakeline/port"
import { escaped, orNull, unescaped } from "./text.ts"

/** One write. Its details depend on its kind. */
export interface CommitJob {
  readonly kind:
    | "claim"
    | "release"
    | "append"
    | "stage"
    | "sweep"
    | "remove"
    | "post"
    | "editMail"
    | "dropMail"
    | "putShared"
    | "share"
    | "renew"
    | "leave"
  /** The session, or the scope of shared memory, whose rows it locks. */
  readonly subject: string
  readonly [detail: string]: unknown
}

/** "done", or why a job changed nothing. */
export type JobOutcome =
  | "done"
  | "behind"
  | "unknown"
  | "duplicate"
  | "full"
  | "woken"
  | "stale"
  | { readonly busy: string; readonly owner?: string | null; readonly tree?: string }

/** What a batch holds for one session. */
interface SessionPart {
  readonly session: string
  readonly rows: Array<object>
  blobs?: Array<object>
  mail?: Array<object>
  snapshot?: object
}

/** `appends` is how many the holder knows to have landed under this lease. */
export const leaseJob = (kind: CommitJob["kind"], { root, token }: Lease, appends = 0): CommitJob => ({
  kind,
  subject: escaped(root),
  token,
  appends,
})

const letter = ({ id, wakes, body }: Mail): object => ({ id: escaped(id), wakes, body })

/** Leaves mail, if the limits allow it. */
export const postJob = (mail: Mail, limits: InboxLimits): CommitJob => ({
  kind: "post",
  subject: escaped(mail.session),
  ...letter(mail),
  limit: limits.count,
  byteLimit: limits.bytes,
  mayPass: mail.wakes && !limits.strict,
})

/** Changes a scope's shared memory, if the limits allow it. */
export const sharedJob = (scope: string, changes: ReadonlyArray<SharedChange>, limits: SharedLimits): CommitJob => ({
  kind: "putShared",
  subject: escaped(scope),
  changes: changes.map((change) => ({ ...change, key: escaped(change.key) })),
  ...limits,
})

const partsOf = (batch: Pick<Batch, "rows" | "blobs" | "mail" | "snapshots">): ReadonlyArray<SessionPart> => {
  const parts = new Map<string, SessionPart>()
  const partOf = (session: string): SessionPart => {
    const part = parts.get(session) ?? { session: escaped(session), rows: [] }
    parts.set(session, part)
    return part
  }

  for (const { session, seq, time, type, key, checksum, body } of batch.rows) {
    partOf(session).rows.push({ seq, time, type, key: orNull(escaped, key), checksum, body })
  }
  for (const { session, hash, seq, bytes } of batch.blobs) {
    const part = partOf(session)
    part.blobs ??= []
    part.blobs.push({ hash: escaped(hash), seq, bytes: Buffer.from(bytes).toString("base64") })
  }
  for (const mail of batch.mail) {
    const part = partOf(mail.session)
    part.mail ??= []
    part.mail.push(letter(mail))
  }
  for (const { session, seq, body } of batch.snapshots) partOf(session).snapshot = { seq, body }
  return [...parts.values()]
}

/** Stores a part of sessions that do not exist yet. */
export const stageJob = (lease: Lease, appends: number, part: Pick<Batch, "rows" | "blobs">): CommitJob => ({
  ...leaseJob("stage", lease, appends),
  shares: partsOf({ ...part, mail: [], snapshots: [] }),
})

/** Commits a batch, grouped by session. */
export const appendJob = (lease: Lease, appends: number, batch: Batch): CommitJob => {
  const listings = batch.listings.map(
    ({ id, parent, title, definition, params, user = null, asking = false, wakeAt }) => ({
      id: escaped(id),
      parent: orNull(escaped, parent),
      title: escaped(title),
      definition: orNull(escaped, definition),
      params: JSON.stringify(params),
      user: orNull(escaped, user),
      asking,
      wakeAt,
    }),
  )
  const inboxes = batch.inboxes.map((inbox) => ({ ...inbox, session: escaped(inbox.session) }))
  return { ...leaseJob("append", lease, appends), listings, shares: partsOf(batch), inboxes, due: batch.due }
}

/** Why a job on a tree was refused, if it was. */
export const refusalOf = (root: string, answer: JobOutcome): SessionBusy | undefined => {
  if (answer === "behind") {
    return new SessionBusy({ session: root, owner: "an agent that lost the answer to a commit, and is closing" })
  }
  if (typeof answer === "string") return undefined

  const owner = answer.tree === undefined ? answer.owner : `the tree of session "${unescaped(answer.tree)}"`
  return new SessionBusy({ session: unescaped(answer.busy), owner: owner ?? "a later owner" })
}
