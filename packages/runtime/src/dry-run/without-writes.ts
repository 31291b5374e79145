// The view of a live database that `check` opens sessions on.
import * as Effect from "effect/Effect"
import type { Store } from "../log/store.ts"

/** A store that reads from `store`, takes no lease there, and drops every write. Each method is named, so none slips by. */
export const withoutWrites = (store: Store): Store => {
  // A live owner goes on writing. An agent that found one of those rows would wait to catch up with it.
  const loaded = new Map<string, number>()
  const note = (session: string, seq = 0): void => void loaded.set(session, Math.max(seq, loaded.get(session) ?? 0))
  const { files, isOwned, session, serial, sessions, lengths, blob, blobs, shared } = store

  return {
    ...{ files, isOwned, session, serial, sessions, lengths, blob, blobs, shared },
    snapshot: (id) => Effect.tap(store.snapshot(id), (snapshot) => note(id, snapshot?.seq)),
    read: (id, options) => Effect.tap(store.read(id, options), (rows) => options.types || note(id, rows.at(-1)?.seq)),
    find: (id, key) =>
      Effect.map(store.find(id, key), (row) => (row && row.seq <= (loaded.get(id) ?? 0) ? row : undefined)),
    claim: (root) => Effect.succeed({ root, token: "" }),
    release: () => Effect.void,
    append: () => Effect.void,
    stage: () => Effect.void,
    sweep: Effect.void,
    remove: () => Effect.succeed(true),
    post: () => Effect.succeed("posted"),
    mail: () => Effect.succeed([]),
    editMail: () => Effect.void,
    dropMail: () => Effect.void,
    mailed: Effect.succeed([]),
    putShared: () => Effect.succeed("done"),
    watch: () => Effect.succeed(new Map()),
    watched: () => Effect.succeed([]),
    share: () => Effect.void,
    dropDeadOutput: Effect.void,
  }
}
