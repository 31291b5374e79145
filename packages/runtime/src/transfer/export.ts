import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { StoreError, WakelineError } from "../errors.ts"
import { messagesIn, signalsIn } from "../log/mail.ts"
import { deletionCheck, readBlobs, readEvents, requireRoot } from "../log/read.ts"
import type { SessionInfo, Store } from "../log/store.ts"
import { yieldToEventLoop } from "../task/yield.ts"
import { type Line, RECORDING_VERSION, sumOf } from "./recording.ts"

/** The runtime's `export`. `recording.ts` has the format. */
export const exportSession = (store: Store, id: string): Stream.Stream<string, WakelineError> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const { root } = yield* requireRoot(store, id, "Export")
      const stillExists = yield* deletionCheck(store, id)

      // Mail is read before the logs, so that a message on its way from one to the other is in at least one.
      const mail = yield* Effect.forEach(yield* store.sessions({ root }), ({ id: session }) =>
        Effect.map(Effect.zipRight(yieldToEventLoop, store.mail(session)), (mail) => [
          ...messagesIn(mail).map((message): Line => ({ mail: { session, message } })),
          ...signalsIn(mail).map((signal): Line => ({ signal })),
        ]),
      )
      const tree = yield* store.sessions({ root })

      return Stream.fromIterable<Line>([{ wakeline: RECORDING_VERSION, session: id }]).pipe(
        Stream.concat(Stream.flatMap(Stream.fromIterable(parentsFirst(tree)), (session) => linesOf(store, session))),
        Stream.concat(Stream.tap(Stream.fromIterable(mail.flat()), () => yieldToEventLoop)),
        Stream.concat(Effect.as(stillExists, { end: true } as const)),
        Stream.mapAccum("", (previous, line) => {
          const sum = sumOf(previous, line)
          return [sum, `${JSON.stringify({ ...line, sum })}\n`]
        }),
      )
    }),
  )

const parentsFirst = (tree: ReadonlyArray<SessionInfo>): ReadonlyArray<SessionInfo> => {
  const oldestFirst = tree.toSorted((a, b) => a.created - b.created || (a.id < b.id ? -1 : 1))
  const children = new Map<string | null, Array<SessionInfo>>()
  for (const session of oldestFirst) {
    const siblings = children.get(session.parent) ?? []
    siblings.push(session)
    children.set(session.parent, siblings)
  }
  const below = (parent: string | null): ReadonlyArray<SessionInfo> =>
    (children.get(parent) ?? []).flatMap((session) => [session, ...below(session.id)])
  return below(null)
}

const linesOf = (store: Store, { id, seq: last }: SessionInfo): Stream.Stream<Line, StoreError> =>
  Stream.concat(
    Stream.map(readEvents(store, id, { through: last }), (event): Line => ({ event })),
    Stream.map(
      readBlobs(store, id, last),
      ({ session, seq, bytes }): Line => ({ blob: { session, seq, base64: Buffer.from(bytes).toString("base64") } }),
    ),
  )
