// The Effect runtime behind a Promise one, for the server and the command line, which are written in Effect.
import type { Runtime } from "../runtime/runtime.ts"

/** A registered symbol, since the command line's bundle and a host's copy of the library each have this module. */
const EFFECT_RUNTIME = Symbol.for("wakeline/runtime")

/** Marks a facade with the runtime that it stands for. */
export const withEffectRuntime = <Facade extends object>(facade: Facade, runtime: Runtime): Facade =>
  Object.assign(facade, { [EFFECT_RUNTIME]: runtime })

/** The runtime behind what `createRuntime` gave, and nothing for any other value. */
export const effectRuntimeOf = (facade: unknown): Runtime | undefined => Reflect.get(Object(facade), EFFECT_RUNTIME)
