// What a runtime does unasked. Each round is one query, however many agents are open.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import { collectMail } from "../agent/inbox.ts"
import { StoreError, warn } from "../errors.ts"
import { doze } from "../time.ts"

const EVERY_MS = 100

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

export const pollMail = (host: Host): void => {
  const { store, directory } = host
  const round = Effect.flatMap(store.mailed, (ids) =>
    Effect.forEach(
      ids.flatMap((id) => directory.residents.get(id) ?? []),
      collectMail,
      { concurrency: "unbounded", discard: true },
    ),
  )
  poll(host, "Collecting mail", doze(EVERY_MS), round)
}

/** Tells the followers of a tree that is not open here when it grows, the store fails or the runtime closes. */
export const pollFollowed = (host: Host): void => {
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
        const grown = roots.filter((root) => lengths.get(root) !== seen.get(root))
        seen = lengths
        tell(grown)
      },
    })
  })
  poll(host, "Following sessions", doze(EVERY_MS), round, () => tell(followed()))
}
