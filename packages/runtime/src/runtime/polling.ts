// What a runtime does unasked. Each round is one query, however many agents are open.
import * as Effect from "effect/Effect"
import type { Host } from "../agent/core.ts"
import { collectMail } from "../agent/send.ts"
import { warn } from "../errors.ts"
import type { SessionInfo } from "../log/store.ts"
import { doze } from "../time.ts"
import type { Owned } from "./owned.ts"

const MAIL_EVERY_MS = 100
const WATCH_EVERY_MS = 100
const RESUME_EVERY_MS = 1000

export const collectAllMail = ({ store, directory }: Host): Effect.Effect<never> => {
  const round = Effect.flatMap(store.mailed, (ids) =>
    Effect.forEach(
      ids.flatMap((id) => directory.residents.get(id) ?? []),
      collectMail,
      { concurrency: "unbounded", discard: true },
    ),
  )
  return Effect.forever(Effect.zipRight(doze(MAIL_EVERY_MS), Effect.ignore(round)))
}

/** Tells the followers of a tree that is not open here when it grows, the store fails or the runtime closes. */
export const watchFollowed = ({ store, directory, news }: Host): Effect.Effect<never> => {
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
  return Effect.ensuring(
    Effect.forever(Effect.zipRight(doze(WATCH_EVERY_MS), round)),
    Effect.sync(() => tell(followed())),
  )
}

export const resumeDue = (
  { store, directory }: Host,
  owned: Owned,
  picks: (session: SessionInfo) => boolean,
): Effect.Effect<never> => {
  const reported = new Set<string>()
  const resume = (id: string): Effect.Effect<void> =>
    Effect.catchAll(
      owned.lend(id, {}, () => Effect.void),
      (error) =>
        Effect.sync(() => {
          if (error._tag === "SessionBusy" || error._tag === "AgentClosed" || reported.has(id)) return
          reported.add(id)
          warn(`Session "${id}" could not be resumed`, error)
        }),
    )

  const round = Effect.flatMap(store.sessions({ due: true }), (due) =>
    Effect.forEach(
      due.filter(
        (session) => owned.knows(session.definition) && !directory.residents.has(session.id) && picks(session),
      ),
      ({ id }) => resume(id),
      { concurrency: 32, discard: true },
    ),
  )
  return Effect.forever(Effect.zipRight(Effect.ignore(round), Effect.sleep(RESUME_EVERY_MS)))
}
