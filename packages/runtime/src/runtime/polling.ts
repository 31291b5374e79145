// A runtime's background polls of its store. Each round is one query, however many agents are open.
import * as Arr from "effect/Array"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import { collectMail } from "../agent/inbox.ts"
import { StoreError, warn } from "../errors.ts"
import { unrefSleep } from "../time.ts"

const EVERY_MS = 100
const SWEEP_EVERY_MS = 5000

/** Runs `round` again and again, with `pause` between, as a task of the runtime. No failure ends it. */
export const poll = (
  host: Host,
  name: string,
  pause: Effect.Effect<void>,
  round: Effect.Effect<unknown, unknown>,
  onEnd = (): void => {},
): void => {
  const guarded = Effect.catchAllCause(round, (cause) =>
    Effect.sync(() => {
      const error = Cause.squash(cause)
      if (!(error instanceof StoreError)) warn(`${name} failed`, error)
    }),
  )
  host.task.fork({ kind: "service", name }, () =>
    Effect.ensuring(Effect.forever(Effect.zipRight(guarded, pause)), Effect.sync(onEnd)),
  )
}

/** Starts the polls that every runtime has. They end with it. */
export const startPolling = (host: Host): void => {
  pollMail(host)
  pollFollowed(host)
  pollOutput(host)
  shareOutput(host)
  poll(host, "Dropping dead owners' output", unrefSleep(SWEEP_EVERY_MS), host.store.dropDeadOutput)
  poll(host, "Erasing what a kill left", unrefSleep(SWEEP_EVERY_MS), host.store.sweep)
}

/** Moves the mail of the sessions that are open here into their logs. */
const pollMail = (host: Host): void => {
  const { store, directory } = host
  const round = Effect.flatMap(store.mailed, (ids) =>
    Effect.forEach(
      ids.flatMap((id) => directory.residents.get(id) ?? []),
      collectMail,
      { concurrency: "unbounded", discard: true },
    ),
  )
  poll(host, "Collecting mail", unrefSleep(EVERY_MS), round)
}

/** Tells the followers of a tree that is not open here when it grows or is gone, the store fails or the runtime closes. */
const pollFollowed = (host: Host): void => {
  const { store, directory, news } = host
  const followed = (): ReadonlyArray<string> => news.eventNames().map((name) => String(name).slice("tree:".length))
  const tell = (roots: ReadonlyArray<string>): void => {
    for (const root of roots) news.emit(`tree:${root}`)
  }

  let seen: ReadonlyMap<string, number> = new Map()
  const round = Effect.suspend(() => {
    const roots = followed().filter((root) => !directory.residents.has(root))
    if (roots.length === 0) return Effect.void
    return Effect.match(store.lengths(roots), {
      onFailure: () => tell(roots),
      onSuccess: (lengths) => {
        const grown = roots.filter((root) => !lengths.has(root) || lengths.get(root) !== seen.get(root))
        seen = lengths
        tell(grown)
      },
    })
  })
  poll(host, "Following sessions", unrefSleep(EVERY_MS), round, () => tell(followed()))
}

/** Shares streaming output with the readers in other processes. A tree that has none costs no write. */
const shareOutput = (host: Host): void => {
  const { store, streaming } = host
  const shared = new Set<string>()

  const share = (root: string): Effect.Effect<void, StoreError> =>
    Effect.suspend(() => {
      const parts = streaming.partsOf(root)
      streaming.changed.delete(root)
      shared.add(root)
      return store.share(root, parts.length > 0 ? JSON.stringify(parts) : null).pipe(
        Effect.tap(() => parts.length === 0 && shared.delete(root)),
        Effect.tapError(() => Effect.sync(() => streaming.changed.add(root))),
      )
    })

  const round = Effect.gen(function* () {
    const [over, live] = Arr.partition(streaming.changed, (root) => streaming.partsOf(root).length > 0)
    for (const root of over) streaming.changed.delete(root)
    yield* Effect.forEach(
      over.filter((root) => shared.has(root)),
      share,
      { concurrency: "unbounded" },
    )
    if (live.length > 0) yield* Effect.forEach(yield* store.watched(live), share, { concurrency: "unbounded" })
  })
  poll(host, "Sharing output", unrefSleep(EVERY_MS), round)
}

/** Fetches the streaming output of the trees that are read here and run elsewhere. */
const pollOutput = (host: Host): void => {
  const { store, feeds, directory } = host
  const round = Effect.suspend(() => {
    const remote = [...feeds].filter(([root, feed]) => !directory.residents.has(root) && feed.wantsDeltas)
    if (remote.length === 0) return Effect.void
    return Effect.map(store.watch(remote.map(([root]) => root)), (output) => {
      for (const [root, feed] of remote) feed.mirror(JSON.parse(output.get(root) ?? "[]"))
    })
  })
  poll(host, "Following output", unrefSleep(EVERY_MS), round)
}
