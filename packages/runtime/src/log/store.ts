import type * as Effect from "effect/Effect"
import type { SessionBusy, StoreError } from "../errors.ts"
import type { Json } from "./content.ts"

/** How long to wait before trying a store that has failed. */
export const STORE_RETRY_MS = 250

/** How long a `watch` lasts. It is renewed when half of that is left. */
export const WATCH_MS = 4000

/**
 * Listings are indexed by the tick of a session's last event, and sorted within a tick. So a busy session moves in
 * that index four times a second, not at each commit. Ticks are stored, so their length is part of the format.
 */
export const TICK_MS = 250

/** An event as a store keeps it. Only `rows.ts` looks inside `body`. */
export interface Row {
  readonly session: string
  readonly seq: number
  readonly time: number
  readonly type: string
  /** Makes the row findable. Unique in its session. */
  readonly key: string | null
  /** JSON text, which must come back byte for byte. */
  readonly body: string
  readonly checksum: number
}

/** What a listing shows of a session. It repeats what the log holds. */
export interface Listing {
  readonly id: string
  readonly parent: string | null
  /** The start of its first message. */
  readonly title: string
  readonly definition: string | null
  readonly params: Json
  /** Whose session it is. It never changes. */
  readonly user?: string | undefined
  /** Whether it has an open ask. */
  readonly asking?: boolean | undefined
  /** For a root, the earliest time that anything in its tree waits for. */
  readonly wakeAt?: number | undefined
}

export interface SessionInfo extends Omit<Listing, "asking"> {
  readonly root: string
  /** It needs a person: it has an open ask or, if it is a root, a session of its tree has. */
  readonly asking?: true | undefined
  /** Its last event. */
  readonly seq: number
  /** Milliseconds since 1970. */
  readonly created: number
  readonly updated: number
  /** A root session with work waiting, in its tree or in its tree's mail, or whose `wakeAt` has passed. */
  readonly due: boolean
}

export interface Blob {
  readonly session: string
  readonly hash: string
  /** The session's last event when the blob was first stored. */
  readonly seq: number
  readonly bytes: Uint8Array
}

/** Folded state, which spares reading the rows up to `seq`. It can be thrown away. */
export interface Snapshot {
  readonly session: string
  readonly seq: number
  readonly body: string
}

/** A message or a command that waits for a session's owner. */
export interface Mail {
  readonly session: string
  readonly id: string
  readonly wakes: boolean
  readonly body: string
}

/** How full a session's inbox is. A session that has never reported is empty and idle. */
export interface InboxSize {
  readonly session: string
  readonly count: number
  readonly bytes: number
  /** No turn is under way or about to begin. */
  readonly idle: boolean
}

/** The most that a session's inbox and mail may hold together. A mail's bytes are its `body` in UTF-8. */
export interface InboxLimits {
  /** For mail that opens its session but starts no turn, and so does not pass the limits as a waking message does. */
  readonly strict?: boolean | undefined
  readonly count: number
  readonly bytes: number
}

/** The right to write a root session and its descendants. */
export interface Lease {
  readonly root: string
  readonly token: string
}

/** One transaction on one tree of sessions. */
export interface Batch {
  /** Sessions that are new, parents first, or whose listing changed. */
  readonly listings: ReadonlyArray<Listing>
  readonly rows: ReadonlyArray<Row>
  readonly blobs: ReadonlyArray<Blob>
  readonly snapshots: ReadonlyArray<Snapshot>
  /** It may be for a session of another tree. */
  readonly mail: ReadonlyArray<Mail>
  /** The inboxes that changed, at most one for each session. */
  readonly inboxes: ReadonlyArray<InboxSize>
  /** Whether the tree has work waiting, if that changed. */
  readonly due: boolean | undefined
}

export interface ReadOptions {
  readonly after: number
  readonly limit: number
  /** Ends the page at the row with which its bodies reach this size in UTF-8. */
  readonly bytes?: number | undefined
  readonly types?: ReadonlyArray<string> | undefined
}

/** Which sessions to list. All that is given must hold. */
export interface SessionQuery {
  readonly root?: string | undefined
  /** Only root sessions. */
  readonly roots?: boolean | undefined
  readonly due?: boolean | undefined
  /** With `due`, also the roots whose `wakeAt` is no later than this. */
  readonly now?: number | undefined
  readonly user?: string | undefined
  /** Those with an open ask. One that was migrated in mid-turn may be among them with none. */
  readonly asking?: boolean | undefined
  readonly after?: Pick<SessionInfo, "id" | "updated"> | undefined
  readonly limit?: number | undefined
}

/** One key of a scope's shared memory. The value is JSON text. */
export interface SharedEntry {
  readonly key: string
  readonly value: string
}

/** A key's new value, where `null` stands for none. With `was`, the key must still have that value. */
export interface SharedChange {
  readonly key: string
  readonly value: string | null
  readonly was?: string | null
}

/** The most that one scope may hold. The bytes are those of its values in UTF-8. */
export interface SharedLimits {
  readonly keys: number
  readonly bytes: number
}

export type SharedOutcome = "done" | "stale" | "full"

type Query<A> = Effect.Effect<A, StoreError>
type Fenced<A> = Effect.Effect<A, StoreError | SessionBusy>

/** The port to a database. `test/store-contract.ts` holds every implementation to it. */
export interface Store {
  /** The absolute paths of what it keeps on this machine. */
  readonly files: ReadonlyArray<string>

  /** Takes a tree, which need not exist yet, unless a live owner has it. Earlier leases on it become void. */
  readonly claim: (root: string) => Fenced<Lease>
  readonly release: (lease: Lease) => Query<void>
  /** Whether a live owner has the tree. */
  readonly isOwned: (root: string) => Query<boolean>
  /**
   * Commits all of the batch or none. The lease is checked in the same transaction. If an append that failed `inDoubt`
   * did land, later ones under that lease are refused, since their writer is behind the log.
   */
  readonly append: (lease: Lease, batch: Batch) => Fenced<void>
  /**
   * Stores rows and blobs of sessions that do not exist yet. No query sees them until an append under the same lease
   * lists their session. If the lease ends first, they are left to `sweep`.
   */
  readonly stage: (lease: Lease, part: Pick<Batch, "rows" | "blobs">) => Fenced<void>
  /** Erases, a little at a time, what a `stage` or a `remove` has left behind. */
  readonly sweep: Query<void>
  /** Removes the tree and all that it holds. With `unlessWoken`, waking mail spares it, and then this gives `false`. */
  readonly remove: (lease: Lease, options?: { readonly unlessWoken: boolean }) => Fenced<boolean>

  readonly session: (id: string) => Query<SessionInfo | undefined>
  /** A number that no other session has had, not even a deleted one of the same id. */
  readonly serial: (id: string) => Query<number | undefined>
  /** Most recently active first. */
  readonly sessions: (query: SessionQuery) => Query<ReadonlyArray<SessionInfo>>
  /** How many events each of these trees has in all. One that does not exist is left out. */
  readonly lengths: (roots: ReadonlyArray<string>) => Query<ReadonlyMap<string, number>>
  readonly read: (session: string, options: ReadOptions) => Query<ReadonlyArray<Row>>
  readonly find: (session: string, key: string) => Query<Row | undefined>
  readonly snapshot: (session: string) => Query<Snapshot | undefined>
  readonly blob: (session: string, hash: string) => Query<Uint8Array | undefined>
  /** Oldest first, and without their bytes. */
  readonly blobs: (session: string) => Query<ReadonlyArray<Pick<Blob, "hash" | "seq">>>

  /**
   * Leaves mail for a session, unless it does not exist, has that id waiting, or would exceed a limit. So that a full
   * inbox never locks an idle agent, two messages pass the limits: any one when inbox and mail are both empty, and a
   * waking one when the session is idle and has no other waking mail.
   */
  readonly post: (mail: Mail, limits: InboxLimits) => Query<"posted" | "duplicate" | "full" | "unknown">
  /** Oldest first. */
  readonly mail: (session: string) => Query<ReadonlyArray<Mail>>
  /** Replaces the body of mail that still waits. It keeps its place. */
  readonly editMail: (session: string, id: string, body: string) => Query<void>
  readonly dropMail: (session: string, ids: ReadonlyArray<string>) => Query<void>
  /** The sessions that have mail, in the trees that this store has claimed. */
  readonly mailed: Query<ReadonlyArray<string>>

  /** A scope's shared memory in any order, or only one key of it. */
  readonly shared: (scope: string, key?: string) => Query<ReadonlyArray<SharedEntry>>
  /** Makes all of the changes, each to a different key, or none. It needs no lease. */
  readonly putShared: (
    scope: string,
    changes: ReadonlyArray<SharedChange>,
    limits: SharedLimits,
  ) => Query<SharedOutcome>

  /** Asks the owners of these trees for their streaming output, and gives what they have shared, by root. */
  readonly watch: (roots: ReadonlyArray<string>) => Query<ReadonlyMap<string, string>>
  /** Those of these trees that somebody watches. */
  readonly watched: (roots: ReadonlyArray<string>) => Query<ReadonlyArray<string>>
  /** Replaces the output of a tree that this store has claimed. It is kept with the lease, and goes with it. */
  readonly share: (root: string, output: string | null) => Query<void>
  /** Removes the output that dead owners have left. */
  readonly dropDeadOutput: Query<void>
}
