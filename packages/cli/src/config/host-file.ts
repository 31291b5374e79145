// A host's own code, as `--agents FILE` names it.
import { pathToFileURL } from "node:url"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { Scope } from "effect/Scope"
import type { RuntimeOptions } from "wakeline"
import type { Runtime } from "wakeline/effect"
import { effectRuntimeOf } from "wakeline/port"
import { type Failure, toFailure, usageError } from "../process/failure.ts"
import { flag, text } from "../syntax/flags.ts"
import type { Flag } from "../syntax/parse.ts"
import { type AgentFlags, agentFlags } from "./agent.ts"
import { type Models, modelFlags } from "./models.ts"
import { absolutePath } from "./paths.ts"

/** What such a module exports. The flags fill in what it leaves out. */
export type HostFile = Partial<RuntimeOptions> & Required<Pick<RuntimeOptions, "agents">>

/** `--agents`. */
export const agentsFlag: Flag<string | undefined> = flag(
  "agents FILE",
  text,
  "Your own agents: a module whose default export is the options of createRuntime",
)

/** The default export of a module of the user's. */
export const importDefault = Effect.fnUntraced(function* (
  file: string,
): Effect.fn.Return<unknown, Failure, FileSystem> {
  const fs = yield* FileSystem
  const path = absolutePath(file)
  if (!(yield* Effect.orElseSucceed(fs.exists(path), () => false))) {
    return yield* usageError(`${file} does not exist. Check the path.`)
  }
  return yield* Effect.tryPromise({
    try: async () => (await import(pathToFileURL(path).href)).default,
    catch: (error) => {
      const needsLoader = Predicate.hasProperty(error, "code") && error.code === "ERR_UNKNOWN_FILE_EXTENSION"
      const remedy = needsLoader ? '\nFor TypeScript, install tsx and set NODE_OPTIONS="--import tsx".' : ""
      return usageError(`${file} cannot be loaded: ${toFailure(error).message}${remedy}`)
    },
  })
})

/** Runs the module, and checks that it has agents. */
export const loadHostFile = (file: string): Effect.Effect<HostFile, Failure, FileSystem> =>
  Effect.filterOrFail(
    importDefault(file),
    (given): given is HostFile => Predicate.hasProperty(given, "agents") && Predicate.isRecord(given.agents),
    () => usageError(`${file} must export the options of createRuntime, as in: export default { db, model, agents }`),
  )

/** A runtime for a host's options, which are those of the Promise API. It closes with the scope. */
export const openHostRuntime = (
  host: HostFile & Pick<RuntimeOptions, "db">,
  models: Models | undefined,
): Effect.Effect<Runtime, Failure, Scope> =>
  Effect.acquireRelease(
    Effect.tryPromise({
      try: async (): Promise<Runtime> => {
        const { createRuntime } = await import("wakeline")
        const options = { ...host, model: host.model ?? models?.model, prices: { ...host.prices, ...models?.prices } }
        return effectRuntimeOf(await createRuntime(options)) as Runtime
      },
      catch: toFailure,
    }),
    (runtime) => runtime.close(),
  )

const CODING_ONLY = Record.keys(agentFlags).filter((key) => key === "fallback" || !(key in modelFlags || key === "db"))

/** A flag that limits the built-in agent must not seem to limit the host's. */
export const refuseCodingFlags = (flags: Partial<AgentFlags>): Effect.Effect<void, Failure> => {
  const given = CODING_ONLY.find((key) => [flags[key]].flat().some((value) => value !== undefined && value !== false))
  return given
    ? usageError(`${agentFlags[given].name} is for the built-in agent. With --agents, set it in that file.`)
    : Effect.void
}
