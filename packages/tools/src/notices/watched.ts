// Changes to the files that a host's globs name. What they held is one blob, the baseline, and a few amendments to it.
import * as Path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { type Agent, InvalidInput, type Memory, type WakelineError } from "wakeline/effect"
import { glob } from "../files/glob.ts"
import { seenBy } from "../files/seen.ts"
import { warnOnce } from "../warning.ts"
import { contains, type Workspace } from "../workspace.ts"
import type { Fingerprint, Scan } from "./fingerprints.ts"
import type { Change } from "./notice.ts"
import type { Findings } from "./seen-changes.ts"

/** Looks for changes to the watched files. */
export type Watch = Effect.Effect<Findings<Fingerprint | undefined>, WakelineError>

type Files = ReadonlyMap<string, Fingerprint>

interface Baseline {
  readonly globs: ReadonlyArray<string>
  readonly files: Files
}

/** How many files may be watched. */
export const MAX_FILES = 50_000

/** With more amendments than this, a new baseline costs less than an event for each. */
const MAX_AMENDMENTS = 200

/** The key of the baseline's hash. No path in the workspace is spelled so. */
const BASELINE = "/"

/** Skipped, unless a glob names them. */
export const SKIPPED_FOLDERS = [".git", "node_modules"]

/** The hash of the baseline, and by path the fingerprints that have replaced those in it. */
export const watchedBy = (agent: Agent): Memory<Fingerprint> => agent.ctx.memory("watched")

/** Starts from the session's baseline, or else from the files as they are now. */
export const openWatch = Effect.fnUntraced(function* (
  workspace: Workspace,
  scan: Scan,
  agent: Agent,
  globs: ReadonlyArray<string>,
): Effect.fn.Return<Watch, WakelineError> {
  yield* Effect.forEach(globs, (pattern) => checkGlob(workspace, pattern))
  const recall = makeRecall(agent)

  const look = Effect.gen(function* () {
    const paths = yield* listFiles(workspace, globs)
    if (paths.length <= MAX_FILES) return { paths, present: yield* scan(paths) }

    const problem = `Over ${MAX_FILES} files match ${globs.join(", ")}, so none of them is watched. Narrow the globs.`
    return yield* Effect.as(warnOnce(agent, problem), undefined)
  })

  const watch: Watch = Effect.gen(function* () {
    const [known, now] = [yield* recall, yield* look]
    if (now === undefined) return { changes: [], memos: {} }

    // With other globs, a file that joins or leaves the watch has not been created or deleted.
    const sameGlobs = isDeepStrictEqual(known?.globs, globs)
    const before = known?.files ?? new Map<string, Fingerprint>()
    const after = new Map(now.paths.map((path) => [path, now.present.get(path) ?? before.get(path) ?? null]))
    const changes = compare(before, after).filter(
      ({ path, kind }) => (sameGlobs || kind === "changed") && seenBy(agent).get(path) === undefined,
    )

    if (sameGlobs && changes.length === 0) return { changes, memos: {} }
    const amended = watchedBy(agent).entries()
    if (sameGlobs && amended.length + changes.length <= MAX_AMENDMENTS) {
      return { changes, memos: Object.fromEntries(changes.map(({ path }) => [path, after.get(path) ?? null])) }
    }
    const baseline = yield* agent.ctx.putBlob(Buffer.from(JSON.stringify({ globs, files: [...after] })))
    return {
      changes,
      memos: { ...Object.fromEntries(amended.map(([path]) => [path, undefined])), [BASELINE]: baseline },
    }
  })

  if (watchedBy(agent).get(BASELINE) === undefined) yield* watchedBy(agent).set((yield* watch).memos)
  return watch
})

const checkGlob = ({ root }: Workspace, pattern: string): Effect.Effect<void, InvalidInput> =>
  typeof pattern === "string" && pattern !== "" && contains(root, Path.resolve(root, pattern))
    ? Effect.void
    : new InvalidInput({ message: `"${pattern}" cannot be watched. Give a glob inside the workspace, ${root}.` })

/** The files that some globs name. */
export const listFiles = ({ root }: Workspace, globs: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<string>> => {
  const isNamed = (name: string): boolean => globs.some((text) => text[0] !== "!" && text.split("/").includes(name))
  const ignore = SKIPPED_FOLDERS.filter((name) => !isNamed(name)).map((name) => `**/${name}`)
  return glob(globs, { cwd: root, dot: true, followSymbolicLinks: false, ignore })
}

/** What the agent last heard of the watched files. The baseline is parsed only when it is a new one. */
const makeRecall = (agent: Agent): Effect.Effect<Baseline | undefined, WakelineError> => {
  let parsed: (Baseline & { readonly hash: string }) | undefined

  return Effect.gen(function* () {
    const memory = watchedBy(agent)
    const hash = memory.get(BASELINE)
    if (hash && hash !== parsed?.hash) {
      const bytes = yield* agent.ctx.getBlob(hash)
      const stored = bytes && JSON.parse(Buffer.from(bytes).toString())
      parsed = stored && { hash, globs: stored.globs, files: new Map(stored.files) }
    }
    const amendments = memory.entries().filter(([key]) => key !== BASELINE)
    return parsed && { globs: parsed.globs, files: new Map([...parsed.files, ...amendments]) }
  })
}

/** What became of each file that differs. */
export const compare = (before: Files, after: Files): ReadonlyArray<Change> =>
  [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => (before.get(path) ?? null) !== (after.get(path) ?? null))
    .sort()
    .map((path) => ({ path, kind: before.get(path) ? (after.get(path) ? "changed" : "deleted") : "created" }))
