// Puts files back as a checkpoint had them. A file is touched only if it is exactly as the agent left it.
import { randomUUID } from "node:crypto"
import * as fs from "node:fs"
import * as Path from "node:path"
import { tryLstat } from "../file-system.ts"
import { MAX_FILE_MB } from "../files/disk.ts"
import { isProtected } from "../workspace.ts"
import type { Omission } from "./capture.ts"
import {
  ABSENT,
  type Change,
  type Changes,
  contentOf,
  isCertain,
  isLink,
  presentOf,
  UNKNOWN,
  type Version,
} from "./changes.ts"
import { type PrivateModes, privateModes } from "./private-modes.ts"
import { type CheckpointStore, fromGitPath, type GitPath, parentsOf } from "./store.ts"

/** What became of a file. `path` is from the workspace's root, or absolute where the file lies outside it. */
export type RestoredFile =
  | { readonly path: string; readonly outcome: "restored" | "removed" }
  | { readonly path: string; readonly outcome: "skipped"; readonly reason: string }

const OMISSIONS: Readonly<Record<Omission, string>> = {
  ignored: "is or was ignored",
  repository: "is or was in a nested repository",
  large: `is or was over ${MAX_FILE_MB} MB`,
  secret: "holds or held a secret",
  unreadable: "could not be read",
}

// The clock that stamps files runs up to a tick behind the one that stamps events.
const TICK_MS = 15

const isOlder = (stat: fs.Stats | undefined, { span }: Change): boolean =>
  stat !== undefined && Math.max(stat.birthtimeMs, stat.mtimeMs) < span.time - TICK_MS

const doubtAbout = ({ span: { author }, omission }: Change): string =>
  omission
    ? `It ${OMISSIONS[omission]}, so checkpoints do not hold it.`
    : `It changed during or after ${author.tool} call ${author.call}, which was cut off, so the change may be yours.`

/** Throws the reason to leave a file alone. Gives whether it needs restoring. */
const check = (store: CheckpointStore, name: GitPath, changes: Changes, returning: ReadonlySet<string>): boolean => {
  const { workspace } = store
  const [first] = changes
  if (isProtected(workspace, Path.join(workspace.root, fromGitPath(name))))
    throw new Error("It is protected by the host.")

  const { version } = presentOf(store, name)
  if (version === first.before && version !== UNKNOWN) return false
  const doubtful = changes.find((change) => !isCertain(change))
  if (doubtful) throw new Error(doubtAbout(doubtful))

  // Walk back from the present version. A change whose result is not the version at hand has been undone already.
  if (changes.reduceRight((met, { before, after }) => (met === after ? before : met), version) !== first.before) {
    throw new Error("Something other than the agent has changed it too, and that change would be lost.")
  }
  if (version !== ABSENT && !returning.has(version.slice(7)) && isOlder(tryLstat(store.pathOf(name)), first)) {
    throw new Error("It was moved here from where checkpoints do not reach, and may be the only copy.")
  }
  return true
}

/** Removes a file, and then the empty directories above it that are no older than the call that made it. */
const remove = (store: CheckpointStore, name: GitPath, { span }: Change): void => {
  fs.unlinkSync(store.pathOf(name))
  for (const parent of parentsOf(name).toReversed()) {
    try {
      if (fs.lstatSync(store.pathOf(parent)).birthtimeMs < span.time - TICK_MS) return
      fs.rmdirSync(store.pathOf(parent))
    } catch {
      return
    }
  }
}

/** Removes a directory that holds only directories. */
const removeEmpty = (store: CheckpointStore, name: GitPath): void => {
  for (const entry of fs.readdirSync(store.pathOf(name), "latin1")) {
    const isDirectory = tryLstat(store.pathOf(`${name}/${entry}`))?.isDirectory()
    if (!isDirectory) throw new Error("A directory with other files has taken its place.")
    removeEmpty(store, `${name}/${entry}`)
  }
  fs.rmdirSync(store.pathOf(name))
}

/** `mode`, with the executable bits of a version. */
const modeFor = (version: Version, mode: number): number => {
  const runs = version.startsWith("100755")
  if (runs === Boolean(mode & 0o100)) return mode
  return runs ? mode | ((mode & 0o444) >> 2) : mode & ~0o111
}

const put = (store: CheckpointStore, name: GitPath, version: Version, bytes: Buffer, modes: PrivateModes): void => {
  for (const parent of parentsOf(name)) {
    const stat = tryLstat(store.pathOf(parent))
    if (stat === undefined) fs.mkdirSync(store.pathOf(parent), (modes.get(parent) ?? 0o777) | 0o700)
    else if (!stat.isDirectory()) throw new Error(`${fromGitPath(parent)} is no longer a directory.`)
  }
  const path = store.pathOf(name)
  const old = tryLstat(path)
  if (old?.isDirectory()) removeEmpty(store, name)

  const staged = store.pathOf(Path.join(Path.dirname(name), `.wakeline-${randomUUID()}.tmp`))
  const recorded = modes.get(name)
  const mode = old?.isFile() ? 0o600 : modeFor(version, recorded ?? 0o666)
  try {
    if (isLink(version)) fs.symlinkSync(bytes, staged)
    else fs.writeFileSync(staged, bytes, { flag: "wx", flush: true, mode })
    if (old?.isFile() && !isLink(version)) {
      if (process.getuid?.() === 0) fs.chownSync(staged, old.uid, old.gid)
      fs.chmodSync(staged, modeFor(version, old.mode & ((recorded ?? 0o777) | 0o7700)))
    }
    fs.renameSync(staged, path)
  } finally {
    fs.rmSync(staged, { force: true })
  }
}

/** Undoes these changes, and lists each file that was not as it should be. */
export const undoChanges = async (
  store: CheckpointStore,
  files: ReadonlyMap<GitPath, Changes>,
): Promise<Array<RestoredFile>> => {
  const returning = new Set([...files.values()].flat().map(({ before }) => before.slice(7)))
  // Removals come first, as they make room where a file and a directory have swapped places.
  const order = [...files].sort(([, [a]], [, [b]]) => Number(b.before === ABSENT) - Number(a.before === ABSENT))
  const modes = privateModes(store)
  const outcomes: Array<RestoredFile> = []

  for (const [name, changes] of order) {
    const [path, [first]] = [fromGitPath(name), changes]
    try {
      // Nothing is awaited between the look at a file and the write.
      const bytes = first.before === UNKNOWN ? undefined : await contentOf(store, first.before)
      if (!check(store, name, changes, returning)) continue
      if (bytes) put(store, name, first.before, bytes, modes)
      else remove(store, name, first)
      outcomes.push({ path, outcome: bytes ? "restored" : "removed" })
    } catch (error) {
      outcomes.push({ path, outcome: "skipped", reason: (error as Error).message })
    }
  }
  return outcomes.sort((a, b) => (a.path < b.path ? -1 : 1))
}
