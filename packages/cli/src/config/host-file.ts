// A host's own code, as `--agents FILE` names it.
import * as path from "node:path"
import { pathToFileURL } from "node:url"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Scope } from "effect/Scope"
import type { RuntimeOptions } from "wakeline"
import type { Runtime } from "wakeline/effect"
import { type Failure, toFailure, usageError } from "../process/failure.ts"
import { flag, text } from "../syntax/flags.ts"
import type { Flag } from "../syntax/parse.ts"

/** What such a module exports. The flags fill in what it leaves out. */
export type HostFile = Partial<RuntimeOptions> & Required<Pick<RuntimeOptions, "agents">>

/** `--agents`. */
export const agents: Flag<string | undefined> = flag(
  "agents FILE",
  text,
  "Your own agents: a module whose default export is the options of createRuntime",
)

/** The default export of a module of the user's. */
export const importDefault = Effect.fnUntraced(function* (
  file: string,
): Effect.fn.Return<unknown, Failure, FileSystem> {
  const fs = yield* FileSystem
  if (!(yield* Effect.orElseSucceed(fs.exists(file), () => false))) {
    return yield* usageError(`${file} does not exist. Check the path.`)
  }
  return yield* Effect.tryPromise({
    try: async () => (await import(pathToFileURL(path.resolve(file)).href)).default,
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

/** A runtime for options of the Promise API. It closes with the scope. */
export const openHostRuntime = (options: RuntimeOptions): Effect.Effect<Runtime, Failure, Scope> =>
  Effect.acquireRelease(
    Effect.tryPromise({
      try: async (): Promise<Runtime> => {
        const { createRuntime } = await import("wakeline")
        return Reflect.get(await createRuntime(options), Symbol.for("wakeline/runtime"))
      },
      catch: toFailure,
    }),
    (runtime) => runtime.close(),
  )

const CODING_ONLY = [
  "cwd",
  "permissions",
  "allowNet",
  "watch",
  "mcpConfig",
  "codeMode",
  "system",
  "fallback",
  "maxSteps",
  "maxTokensTotal",
  "maxCost",
  "maxDepth",
  "maxOutputChars",
]

/** A flag that limits the built-in agent must not seem to limit the host's. */
export const refuseCodingFlags = (flags: Readonly<Record<string, unknown>>): Effect.Effect<void, Failure> => {
  const given = CODING_ONLY.find((name) => [flags[name]].flat().some((value) => value !== undefined && value !== false))
  const spelling = given?.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
  return spelling
    ? usageError(`--${spelling} is for the built-in agent. With --agents, set it in that file.`)
    : Effect.void
}
