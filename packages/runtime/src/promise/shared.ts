import type * as Ctx from "../api/context.ts"
import { call, promisify, run } from "./bridge.ts"
import type { SharedMemory } from "./types.ts"

/** Shared memory for the Promise API. */
export const sharedFacade = <A>(memory: Ctx.SharedMemory<A>): SharedMemory<A> => ({
  ...promisify(memory, Object.keys(memory)),
  update: (key, change) => run(memory.update(key, (value) => call(() => change(value)))),
})
