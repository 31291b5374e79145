import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { InvalidInput, type WakelineError } from "../errors.ts"
import { readEvents, requireSession } from "../log/read.ts"
import type { Store } from "../log/store.ts"
import { tookFiles } from "../model/model.ts"
import { wireBody } from "../model/wire.ts"
import { foldAll } from "../session/fold.ts"
import { requestOf } from "../session/request.ts"
import { initialState } from "../session/state.ts"
import { summaryRequest } from "../session/summary-request.ts"

/** No body is stored. It is made again from the events before it, by the functions that made it then. */
export const pastRequest = Effect.fnUntraced(function* (
  store: Store,
  id: string,
  n: number,
): Effect.fn.Return<string, WakelineError> {
  yield* requireSession(store, id)
  const requests = yield* Stream.runCollect(readEvents(store, id, { types: ["model.requested", "compaction.started"] }))
  const request = [...requests][n - 1]
  if (request === undefined) {
    const remedy = requests.length === 0 ? "It has made none." : `Choose from 1 to ${requests.length}.`
    return yield* new InvalidInput({ message: `Session "${id}" has no request ${n}. ${remedy}` })
  }
  const pages = Stream.chunks(readEvents(store, id, { through: request.seq }))
  const state = yield* Stream.runFold(pages, initialState, (state, page) => foldAll(state, [...page]))
  const build = request.type === "model.requested" ? requestOf : summaryRequest
  return wireBody(build(state, tookFiles(state.header.model)))
})
