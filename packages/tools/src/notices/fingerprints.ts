// What files hold now. This runs before every step over thousands of files, where Node's synchronous calls cost a
// fraction of its asynchronous ones. So it uses those, in short slices.
import { closeSync, constants, openSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { inSlices } from "../file-system.ts"
import { MAX_FILE_BYTES } from "../files/disk.ts"
import { hashOf } from "../files/seen.ts"
import { contains, isProtected, type Workspace } from "../workspace.ts"

/** The hash of a file's content, or `null` where there is no file that the tools may open. */
export type Fingerprint = string | null

/** Gives the fingerprints of paths in the workspace. A file that cannot be read just now is left out. */
export type Scan = (paths: ReadonlyArray<string>) => Effect.Effect<ReadonlyMap<string, Fingerprint>>

type Times = Pick<Stats, "mtimeMs" | "ctimeMs">

/** More than the coarsest timestamps in use, which are FAT's two seconds. */
const COARSE_TICK_MS = 3000
/** Timestamps with fractions of a second follow a clock that ticks every 16 ms at the slowest. */
const FINE_TICK_MS = 100

/**
 * Whether any later write must change a file's timestamps. Within one tick of the file system's clock it need not,
 * so until then the file is hashed each time. Git calls such a file "racily clean".
 */
export const isSettled = ({ mtimeMs, ctimeMs }: Times, now: number): boolean => {
  const times = [mtimeMs, ctimeMs]
  return Math.max(...times) + (times.every((time) => time % 1000 !== 0) ? FINE_TICK_MS : COARSE_TICK_MS) < now
}

/** A `Scan` that reads a file only when `stat` cannot vouch for the hash that it had last time. */
export const makeScan = (workspace: Workspace): Scan => {
  const cache = new Map<string, { readonly stats: Stats; readonly fingerprint: Fingerprint }>()

  const examine = (file: string): Fingerprint => {
    const now = Date.now()
    const stats = statSync(file, { throwIfNoEntry: false })
    const cached = cache.get(file)
    if (stats && cached && isUnchanged(cached.stats, stats)) return cached.fingerprint

    cache.delete(file)
    if (!stats?.isFile()) return null
    const fingerprint = fingerprintOf(workspace, file, stats)
    if (isSettled(stats, now)) cache.set(file, { stats, fingerprint })
    return fingerprint
  }

  return Effect.fnUntraced(function* (paths) {
    const found = new Map<string, Fingerprint>()
    yield* inSlices(paths, (path) => {
      try {
        found.set(path, examine(`${workspace.root}/${path}`))
      } catch (error) {
        if (Predicate.hasProperty(error, "code") && error.code === "ENOTDIR") found.set(path, null)
      }
    })
    return found
  })
}

const isUnchanged = (a: Stats, b: Stats): boolean =>
  a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs

const fingerprintOf = (workspace: Workspace, file: string, { size }: Stats): Fingerprint => {
  const real = realpathSync.native(file)
  if (!contains(workspace.root, real) || isProtected(workspace, real)) return null
  if (size > MAX_FILE_BYTES) return `${size} bytes at ${statSync(real, { bigint: true }).mtimeNs}`

  // Without O_NONBLOCK, a FIFO that has just taken the file's place would wait for a writer.
  const descriptor = openSync(real, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    return hashOf(readFileSync(descriptor))
  } finally {
    closeSync(descriptor)
  }
}
