import { randomUUID } from "node:crypto"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { SessionBusy, StoreError } from "../../errors.ts"
import { unrefSleep } from "../../time.ts"
import {
  type Batch,
  type InboxLimits,
  type Lease,
  type Mail,
  type Row,
  STORE_RETRY_MS,
  type Store,
  TICK_MS,
  WATCH_MS,
} from "../store.ts"
import { attempt, connect, type Durability } from "./connection.ts"
import { filesOf } from "./files.ts"
import { groupCommit } from "./group-commit.ts"
import { pageReader } from "./pages.ts"
import { makePresence } from "./presence.ts"
import { sharedTable } from "./shared.ts"
import { listingSql, prepareStatements, type StoredSession, toRows, toSessionInfo } from "./statements.ts"
import { unlistedTable } from "./unlisted.ts"

interface SqliteOptions {
  readonly path: string
  readonly durability?: Durability | undefined
  /** How long an owner that is alive but silent, as a suspended process is, keeps its sessions. */
  readonly leaseMs?: number | undefined
}

/** The events of a step. They are many and acknowledge nothing to a sender, so their commits check the files less often. */
const isStepEvent = ({ type }: Row): boolean => type.startsWith("model.") || type.startsWith("tool.")

/** A session's number, and the `seq` and the tick of its last event. */
interface End {
  readonly no: number
  seq: number
  tick?: number
}

/** Opens a SQLite database as a `Store`, until the caller's scope ends. */
export const sqliteStore = Effect.fnUntraced(function* (
  options: SqliteOptions,
): Effect.fn.Return<Store, StoreError, Scope.Scope> {
  const { path, durability = "power", leaseMs = 30_000 } = options
  const db = yield* connect(path, durability)
  const sql = yield* attempt(path, () => prepareStatements((text) => db.prepare(text)))
  const shared = yield* attempt(path, () => sharedTable(db))
  const unlisted = yield* attempt(path, () => unlistedTable(db))
  const presence = yield* makePresence(path, leaseMs)
  /** By root, the lease and the ends of the logs as the last write left them. It spares most appends two look-ups. */
  const known = new Map<string, { readonly token: string; readonly ends: Map<string, End> }>()
  const write = yield* groupCommit(db, () => known.clear())
  const query = <A>(work: () => A): Effect.Effect<A, StoreError> => attempt(path, work)

  const busy = (session: string, owner: string | undefined): SessionBusy =>
    new SessionBusy({ session, owner: owner ? `process ${Number.parseInt(owner, 10)}` : "a later owner" })

  // A lease that cannot be dropped now, as on a full disk, would lock its tree for as long as this store lives.
  const givenUp = new Set<string>()
  const scope = yield* Effect.scope
  const release = (lease: Lease): Effect.Effect<void, StoreError> => {
    const drop = write(() => {
      known.delete(lease.root)
      sql.dropLease.run(lease)
    })
    const dropLater = Effect.suspend(() => {
      givenUp.add(lease.token)
      const dropped = Effect.eventually(Effect.zipRight(unrefSleep(STORE_RETRY_MS), drop))
      return Effect.forkIn(Effect.interruptible(Effect.map(dropped, () => givenUp.delete(lease.token))), scope)
    })
    return Effect.tapError(drop, () => dropLater)
  }

  const liveOwner = (root: string): string | undefined => {
    const held = sql.lease.get(root)
    return held && !givenUp.has(held.token) && presence.isAlive(held.owner) ? held.owner : undefined
  }

  const claim = (root: string): Lease | SessionBusy => {
    const owner = liveOwner(root)
    if (owner !== undefined) return busy(root, owner)
    presence.announce()
    known.delete(root)
    const lease = { root, token: randomUUID() }
    sql.putLease.run({ ...lease, owner: presence.name })
    return lease
  }

  const holds = (root: string, token: string): boolean => {
    if (known.get(root)?.token === token) return true
    if (sql.token.get(root) !== token) return false
    known.set(root, { token, ends: new Map() })
    return true
  }

  const fenced = <A>({ root, token }: Lease, work: () => A, isInput?: boolean) =>
    write(() => (holds(root, token) ? work() : busy(root, sql.lease.get(root)?.owner)), isInput)

  const putMail = (mail: Mail): void => void sql.putMail.run({ ...mail, wakes: Number(mail.wakes) })

  /** Throws if something else has deleted rows of the session, since a log with a gap cannot be opened again. */
  const numberToContinue = (session: string, seq: number): number => {
    const no = sql.numberAfter.get(session, seq - 1, seq - 1)
    if (no !== undefined) return no
    throw new StoreError({
      reason: "damaged",
      message: `The database ${path} has lost rows of session "${session}". Restore a backup, or use a new session.`,
    })
  }

  const append = ({ root, token }: Lease, batch: Batch): SessionBusy | undefined => {
    for (const { id } of batch.listings) {
      const other = sql.rootOf.get(id) ?? root
      if (other !== root) return new SessionBusy({ session: id, owner: `the tree of session "${other}"` })
    }
    for (const listing of batch.listings) {
      const { params, user = null, asking = false, wakeAt = null } = listing
      const staged = unlisted.adopt(token, listing.id)
      const columns = { no: staged?.no ?? null, params: JSON.stringify(params), user, asking: Number(asking), wakeAt }
      sql.putSession.run({ ...listing, root, ...columns })
      if (staged) sql.setTick.run(staged)
    }

    const ends = known.get(root)?.ends
    for (const { session, seq, time, type, key, checksum, body } of batch.rows) {
      let end = ends?.get(session)
      if (end?.seq !== seq - 1) {
        end = { no: numberToContinue(session, seq), seq }
        ends?.set(session, end)
      }
      sql.putEvent.run(end.no, seq, time, type, key, checksum, body)
      end.seq = seq
      const tick = Math.floor(time / TICK_MS)
      if (tick !== end.tick) sql.setTick.run({ no: end.no, tick })
      end.tick = tick
    }
    for (const blob of batch.blobs) sql.putBlob.run(blob)
    for (const snapshot of batch.snapshots) sql.putSnapshot.run(snapshot)
    batch.mail.forEach(putMail)
    for (const inbox of batch.inboxes) sql.setInbox.run({ ...inbox, root, idle: Number(inbox.idle) })
    if (batch.due !== undefined) sql.setDue.run(Number(batch.due), root)
    return undefined
  }

  const post = (mail: Mail, limits: InboxLimits): "posted" | "duplicate" | "full" | "unknown" => {
    const backlog = sql.backlog.get(mail.session)
    if (backlog === undefined) return "unknown"
    if (sql.hasMail.get(mail.session, mail.id)) return "duplicate"

    const fits = backlog.count + 1 <= limits.count && backlog.bytes + Buffer.byteLength(mail.body) <= limits.bytes
    const isExempt = backlog.count === 0 || (mail.wakes && !limits.strict && backlog.asleep === 1)
    if (!fits && !isExempt) return "full"
    putMail(mail)
    return "posted"
  }

  /** What a user deletes should not linger in the pages that other sessions share, or in the write-ahead log. */
  const securely = (erase: () => void): void => {
    db.pragma("secure_delete = ON")
    erase()
    db.pragma("secure_delete = OFF")
    db.exec("PRAGMA incremental_vacuum")
  }
  const emptyJournal = query(() => db.pragma("wal_checkpoint(TRUNCATE)"))

  const remove = (root: string, unlessWoken: boolean): boolean => {
    if (unlessWoken && sql.isWoken.get(root)) return false

    known.delete(root)
    securely(() => {
      unlisted.unlist(root)
      unlisted.erase()
    })
    return true
  }

  // A dead owner's lease goes first, so that it cannot list a session that is half erased if it wakes after all.
  const sweep = Effect.gen(function* () {
    const dead = yield* query(() => unlisted.stagers().filter(({ owner }) => !presence.isAlive(owner)))
    yield* Effect.forEach(dead, release)
    if (!(yield* query(unlisted.hasLeftovers))) return
    do yield* write(() => securely(unlisted.erase), false)
    while (yield* query(unlisted.hasLeftovers))
    yield* emptyJournal
  })

  return {
    files: yield* query(() => filesOf(path)),
    claim: (root) => write(() => claim(root)),
    release,
    isOwned: (root) => query(() => liveOwner(root) !== undefined),
    append: (lease, batch) => fenced(lease, () => append(lease, batch), !batch.rows.every(isStepEvent)),
    stage: (lease, part) => fenced(lease, () => unlisted.stage(lease.token, part), false),
    sweep,
    remove: (lease, options) =>
      fenced(lease, () => remove(lease.root, options?.unlessWoken ?? false)).pipe(
        Effect.zipLeft(sweep),
        Effect.zipLeft(emptyJournal),
      ),

    session: (id) => query(() => sql.session.all(id).map(toSessionInfo)[0]),
    serial: (id) => query(() => sql.serial.get(id)),
    sessions: (wanted) =>
      query(() => {
        const { root, user, after, now, limit = -1 } = wanted
        const statement = db.prepare<[object], StoredSession>(listingSql(wanted))
        return statement.all({ root, user, now, limit, id: after?.id, updated: after?.updated }).map(toSessionInfo)
      }),
    lengths: (roots) => query(() => new Map(sql.lengths.all(JSON.stringify(roots)))),
    read: pageReader(sql, query),
    find: (session, key) => query(() => toRows(session, sql.eventByKey.all({ session, key }))[0]),
    snapshot: (session) => query(() => sql.snapshot.get({ session })),
    blob: (session, hash) => query(() => sql.blob.get({ session, hash })?.bytes),
    blobs: (session) => query(() => sql.blobs.all({ session })),

    post: (mail, limits) => write(() => post(mail, limits)),
    mail: (session) => query(() => sql.mail.all(session).map((mail) => ({ ...mail, wakes: mail.wakes !== 0 }))),
    editMail: (session, id, body) => write(() => void sql.editMail.run(body, session, id)),
    dropMail: (session, ids) => write(() => ids.forEach((id) => void sql.dropMail.run(session, id))),
    mailed: query(() => sql.mailed.all(presence.name)),

    shared: (scope, key) => query(() => shared.read(scope, key)),
    putShared: (scope, changes, limits) => write(() => shared.write(scope, changes, limits)),

    watch: Effect.fnUntraced(function* (roots) {
      const leases = yield* query(() => sql.watches.all(JSON.stringify(roots)))
      const ending = leases.filter(({ until }) => until < Date.now() + WATCH_MS / 2)
      const renew = (): void => ending.forEach(({ root }) => void sql.renewWatch.run(Date.now() + WATCH_MS, root))
      if (ending.length > 0) yield* write(renew, false)
      return new Map(leases.flatMap(({ root, output }) => (output === null ? [] : [[root, output]])))
    }),
    watched: (roots) =>
      query(() =>
        sql.watches.all(JSON.stringify(roots)).flatMap(({ root, until }) => (until > Date.now() ? root : [])),
      ),
    share: (root, output) => write(() => void sql.putOutput.run(output, root, presence.name), false),
    dropDeadOutput: Effect.gen(function* () {
      const dead = yield* query(() => sql.sharing.all().filter(({ owner }) => !presence.isAlive(owner)))
      const drop = (): void => dead.forEach(({ root, owner }) => void sql.putOutput.run(null, root, owner))
      if (dead.length > 0) yield* write(drop, false)
    }),
  }
})
