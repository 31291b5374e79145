import * as HashMap from "effect/HashMap"
import * as Option from "effect/Option"
import type { Json } from "../log/content.ts"
import type { State } from "./state.ts"

type Spaces = State["memory"]

export const spaceOf = (memory: Spaces, space: string): HashMap.HashMap<string, Json> =>
  Option.getOrElse(HashMap.get(memory, space), () => HashMap.empty())

export const remember = (memory: Spaces, space: string, key: string, value: Json | undefined): Spaces => {
  const values = spaceOf(memory, space)
  return HashMap.set(memory, space, value === undefined ? HashMap.remove(values, key) : HashMap.set(values, key, value))
}

export const sortedEntries = <A>(map: HashMap.HashMap<string, A>): Array<[string, A]> =>
  HashMap.toEntries(map).sort(([a], [b]) => (a < b ? -1 : 1))
