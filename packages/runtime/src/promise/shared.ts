import type * as Ctx from "../api/context.ts"
import { call, run } from "./bridge.ts"
import type { SharedMemory } from "./types.ts"

export const sharedFacade = <A>(memory: Ctx.SharedMemory<A>): SharedMemory<A> => ({
  get: (key) => run(memory.get(key)),
  entries: () => run(memory.entries()),
  set: (values) => run(memory.set(values)),
  update: (key, change) => run(memory.update(key, (value) => call(() => change(value)))),
})
