// A snapshot is only a short cut: one that cannot be read is ignored, and the events are folded instead.
import { deflateSync, inflateSync } from "node:zlib"
import * as HashMap from "effect/HashMap"
import * as List from "effect/List"
import * as Option from "effect/Option"
import { sortedEntries } from "./memory.ts"
import { initialState, type State } from "./state.ts"

/** Raise it whenever `State` or the fold changes. */
const SHAPE = 5

const flatten = (state: State) => ({
  ...state,
  transcript: { ...state.transcript, entries: List.toArray(state.transcript.entries) },
  contexts: sortedEntries(state.contexts),
  children: sortedEntries(state.children),
  memory: sortedEntries(HashMap.map(state.memory, sortedEntries)),
})

const VALUE_BYTES = 8

const sizeOf = (value: unknown): number => {
  if (typeof value === "string") return VALUE_BYTES + value.length
  if (typeof value !== "object" || value === null) return VALUE_BYTES
  return Object.values(value).reduce<number>((sum, inner) => sum + sizeOf(inner), VALUE_BYTES)
}

/** Roughly the size of a state as JSON, found without reading its strings. */
export const weigh = (state: State): number => sizeOf(flatten(state))

const pack = Option.liftThrowable((state: State) =>
  deflateSync(JSON.stringify(flatten(state)), { level: 1 }).toString("base64"),
)

/** Compressed, as it repeats the live context. A state that is too large for one string gives one that is ignored. */
export const encodeSnapshot = (state: State): string => `${SHAPE} ${Option.getOrElse(pack(state), () => "")}`

const unpack = Option.liftThrowable((packed: string) =>
  inflateSync(Buffer.from(packed, "base64"), { chunkSize: 1 << 18 }).toString(),
)

export const decodeSnapshot = (body: string): State | undefined => {
  const [shape, packed = ""] = body.split(" ")
  const json = shape === String(SHAPE) ? Option.getOrUndefined(unpack(packed)) : undefined
  if (json === undefined) return undefined

  const flat: ReturnType<typeof flatten> = JSON.parse(json)
  return {
    ...initialState,
    ...flat,
    transcript: { ...flat.transcript, entries: List.fromIterable(flat.transcript.entries) },
    contexts: HashMap.fromIterable(flat.contexts),
    children: HashMap.fromIterable(flat.children),
    memory: HashMap.map(HashMap.fromIterable(flat.memory), HashMap.fromIterable),
  }
}
