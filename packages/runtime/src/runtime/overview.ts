// What a session and its descendants are doing, for a caller that polls.
import * as Effect from "effect/Effect"
import type { Host } from "../agent/host.ts"
import { copyOf } from "../log/json.ts"
import { requireSession } from "../log/read.ts"
import { flatten, loadUnfinished, type Unfinished } from "../session/children.ts"
import { type Loaded, type Loader, load } from "../session/journal.ts"
import { inspectWithMail, onlyWaits } from "./inspect.ts"
import type { Overview, Runtime } from "./runtime.ts"
import type { Sessions } from "./sessions.ts"

const KEPT = { sessions: 256, ms: 10_000 }

interface Kept {
  readonly serial: number | undefined
  readonly loaded: Loaded
  readonly expiry: NodeJS.Timeout
}

/** Caches folded states for a while, so that the next call reads only the events since. */
const cachingLoader = ({ directory }: Host): Loader => {
  const kept = new Map<string, Kept>()

  return Effect.fnUntraced(function* (store, id) {
    const resident = directory.residents.get(id)
    if (resident && !resident.isClosed) return { state: resident.journal.durable, tailBytes: 0 }

    const serial = yield* store.serial(id)
    const earlier = kept.get(id)
    const loaded = yield* load(store, id, earlier?.serial === serial ? earlier?.loaded : undefined)
    clearTimeout(kept.get(id)?.expiry)
    if (kept.has(id) || kept.size < KEPT.sessions) {
      kept.set(id, { serial, loaded, expiry: setTimeout(() => kept.delete(id), KEPT.ms).unref() })
    }
    return loaded
  })
}

/** The runtime's `overview`. */
export const makeOverview = (host: Host, sessions: Sessions): Runtime["overview"] => {
  const { store, directory } = host
  const loader = cachingLoader(host)

  const stateOf = (child: Unfinished, runsElsewhere: boolean): Overview["subagents"][number]["state"] => {
    const activity = directory.residents.get(child.id)?.task.activity
    if (activity === "waiting" || activity === "paused") return activity
    if (activity !== undefined) return "running"
    if (onlyWaits(child)) return "waiting"
    return runsElsewhere ? "running" : "paused"
  }

  return Effect.fnUntraced(function* (id) {
    const { created, root } = yield* requireSession(store, id)
    const { status, mail, asks } = yield* inspectWithMail(host, id, loader)
    const owned = yield* store.isOwned(root)
    const children = yield* loadUnfinished(store, (yield* loader(store, id)).state, undefined, loader)

    const subagents = children.flatMap(flatten).map((child) => ({
      id: child.id,
      parent: child.state.parent ?? id,
      title: child.state.title,
      state: stateOf(child, owned && !directory.residents.has(root)),
    }))
    return copyOf({ created, root, status, owned, failure: sessions.failures.get(id), mail, asks, subagents })
  })
}
