// A snapshot is only a short cut: one that cannot be read is ignored, and the events are folded instead.
import { crc32 } from "node:zlib"
import * as HashMap from "effect/HashMap"
import * as List from "effect/List"
import { sortedEntries } from "./memory.ts"
import { initialState, type State } from "./state.ts"

/** Raise it whenever `State` or the fold changes. */
const SHAPE = 2

const seal = (json: string): string => `${SHAPE}:${crc32(json)}`

const flatten = (state: State) => ({
  ...state,
  transcript: { ...state.transcript, entries: List.toArray(state.transcript.entries) },
  contexts: sortedEntries(state.contexts),
  memory: sortedEntries(HashMap.map(state.memory, sortedEntries)),
})

export const encodeSnapshot = (state: State): string => {
  const json = JSON.stringify(flatten(state))
  return `${seal(json)} ${json}`
}

export const decodeSnapshot = (body: string): State | undefined => {
  const json = body.slice(body.indexOf(" ") + 1)
  if (!body.startsWith(`${seal(json)} `)) return undefined

  const flat: ReturnType<typeof flatten> = JSON.parse(json)
  return {
    ...initialState,
    ...flat,
    transcript: { ...flat.transcript, entries: List.fromIterable(flat.transcript.entries) },
    contexts: HashMap.fromIterable(flat.contexts),
    memory: HashMap.map(HashMap.fromIterable(flat.memory), HashMap.fromIterable),
  }
}
