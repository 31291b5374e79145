// Records a workspace. With nothing changed, that is one `git status`.

import * as fs from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import { setImmediate } from "node:timers/promises"
import { gunzipSync, gzipSync } from "node:zlib"
import * as Schema from "effect/Schema"
import { tryLstat } from "../file-system.ts"
import { MAX_FILE_BYTES } from "../files/disk.ts"
import { holdsSecret } from "../files/seen.ts"
import { contains, isAmong, withCompanions } from "../workspace.ts"
import { inheritedIgnores } from "./ignores.ts"
import { recordPrivate } from "./private-modes.ts"
import { type CheckpointStore, digestOf, fromGitPath, type GitPath, NO_HEAD, parentsOf } from "./store.ts"

const MAX_FILES = 100_000
const MAX_NEW_BYTES = 1024 ** 3
// `git status` lists all that differs from HEAD, so HEAD is moved up when that list gets long.
const MAX_BEHIND = 200
const LARGE = { files: 2000, bytes: 50 * 1024 ** 2 }
const FILES_BETWEEN_PAUSES = 32

const Hash = Schema.String.pipe(Schema.pattern(/^[0-9a-f]{24,40}$/))

/** A git tree, and the digest of the list of what was left out of it. */
export const WorkspaceState = Schema.Struct({ tree: Hash, omitted: Hash })
/** A decoded `WorkspaceState`. */
export type WorkspaceState = typeof WorkspaceState.Type

/** Why a file or a directory is in no checkpoint. */
export type Omission = "ignored" | "repository" | "large" | "secret" | "unreadable"

/** What was there and was left out, each with a stamp that changes when a file does. */
export type Omitted = Map<GitPath, readonly [why: Omission, stamp: string]>

/** A workspace that cannot have checkpoints, however often that is tried. */
export class UnsuitableWorkspace extends Error {}

/** Whether two captures found the same. */
export const isSame = (a: WorkspaceState, b: WorkspaceState): boolean => a.tree === b.tree && a.omitted === b.omitted

/** What a capture left out. */
export const omittedIn = ({ directory }: CheckpointStore, { omitted }: WorkspaceState): Omitted =>
  new Map(JSON.parse(gunzipSync(fs.readFileSync(Path.join(directory, "omitted", omitted))).toString()))

const stampOf = (stat: fs.Stats | undefined): string =>
  stat && !stat.isDirectory() ? `${stat.ino} ${stat.size} ${stat.mtimeMs}` : ""

interface Where {
  readonly index: string
  readonly workTree: string
  readonly signal: AbortSignal | undefined
}

interface Survey {
  readonly changed: Array<GitPath>
  readonly gone: Array<GitPath>
  readonly omitted: Omitted
  behind: number
}

const survey = async (store: CheckpointStore, where: Where): Promise<Survey> => {
  const { root, protect } = store.workspace
  // Most lie elsewhere, and each is compared with every new file.
  const near = protect.flatMap(withCompanions).filter((path) => isAmong([root], path) || isAmong([path], root))
  const found: Survey = { changed: [], gone: [], omitted: new Map(), behind: 0 }
  const onWarnings = (text: string): void => {
    for (const [, name = ""] of text.matchAll(/could not open directory '(.*?)\/?': /gs)) {
      found.omitted.set(name, ["unreadable", ""])
    }
  }
  const args = ["status", "--porcelain", "-z", "-uall", "--ignored=matching", "--no-renames", "--ignore-submodules"]
  const lines = (await store.git(args, { ...where, onWarnings })).split("\0").slice(0, -1)
  if (lines.length > MAX_FILES)
    throw new UnsuitableWorkspace(`The workspace has over ${MAX_FILES} files that are not ignored.`)

  for (const line of lines) {
    const [state, name] = [line[1], line.slice(3).replace(/\/$/, "")]
    if (state === " ") found.behind++
    else if (state === "D") found.gone.push(name)
    else if (isAmong(near, Path.join(root, fromGitPath(name)))) state === "M" && found.gone.push(name)
    else if (state === "!") found.omitted.set(name, ["ignored", stampOf(tryLstat(store.pathOf(name)))])
    else if (line.endsWith("/")) found.omitted.set(name, ["repository", ""])
    else found.changed.push(name)
  }
  return found
}

const reasonToOmit = (store: CheckpointStore, name: GitPath, stat: fs.Stats): Omission | undefined => {
  if (stat.isDirectory()) return "repository"
  if (stat.size > MAX_FILE_BYTES) return "large"
  if (!stat.isFile() && !stat.isSymbolicLink()) return "unreadable"

  const path = store.pathOf(name)
  try {
    const bytes = stat.isFile() ? fs.readFileSync(path) : fs.readlinkSync(path, "buffer")
    return holdsSecret(store.workspace, bytes) ? "secret" : undefined
  } catch {
    return "unreadable"
  }
}

interface Update extends Pick<Survey, "omitted" | "behind"> {
  /** Whether any entry of the index was added, changed or removed. */
  readonly isChanged: boolean
}

/** Brings the index up to date, and says what it leaves out. */
const update = async (store: CheckpointStore, where: Where, onLarge?: () => void): Promise<Update> => {
  let isChanged = false
  const apply = async (flags: ReadonlyArray<string>, names: ReadonlyArray<GitPath>): Promise<void> => {
    if (names.length === 0) return
    isChanged = true
    await store.git(["update-index", ...flags, "-z", "--stdin"], { ...where, input: `${names.join("\0")}\0` })
  }

  let found = await survey(store, where)
  // Git goes on tracking a file that has become ignored.
  if (found.changed.some((name) => Path.basename(name) === ".gitignore")) {
    const ignored = await store.git(["ls-files", "-z", "-c", "-i", "--exclude-standard"], where)
    await apply(["--force-remove"], ignored.split("\0").slice(0, -1))
    if (ignored !== "") found = await survey(store, where)
  }

  const files = found.changed.map((name) => [name, tryLstat(store.pathOf(name))] as const)
  const sizes = files.map(([, stat]) => stat?.size ?? 0).filter((size) => size <= MAX_FILE_BYTES)
  const bytes = sizes.reduce((sum, size) => sum + size, 0)
  if (bytes > MAX_NEW_BYTES) {
    throw new UnsuitableWorkspace("The workspace has over 1 GB of new files that are not ignored.")
  }
  if (files.length > LARGE.files || bytes > LARGE.bytes) onLarge?.()

  const kept: Array<GitPath> = []
  for (const [at, [name, stat]] of files.entries()) {
    // The reads block, which is far faster for small files, so the event loop gets a turn between them.
    if (at % FILES_BETWEEN_PAUSES === 0 || (stat?.size ?? 0) > 2 ** 18) await setImmediate()
    where.signal?.throwIfAborted()
    const why = stat && reasonToOmit(store, name, stat)
    if (why) found.omitted.set(name, [why, stampOf(stat)])
    if (stat && !why) kept.push(name)
    else found.gone.push(name)
  }
  const parents = [...new Set(kept.flatMap(parentsOf))].map((name) => [name, tryLstat(store.pathOf(name))] as const)
  recordPrivate(store, [...files, ...parents])
  await apply(["--force-remove"], found.gone)
  await apply(["--add", "--remove", "--replace"], kept)
  return { omitted: found.omitted, behind: found.behind + kept.length, isChanged }
}

/** The tree of the index that this process wrote last, and that index's stamp. */
const latest = new WeakMap<CheckpointStore, { readonly stamp: string; readonly tree: string }>()

const writeTree = async (store: CheckpointStore, index: string, behind: number): Promise<string> => {
  const tree = (await store.git(["write-tree"], { index })).trim()
  if (behind > MAX_BEHIND) {
    const author = ["-c", "user.name=wakeline", "-c", "user.email=wakeline@localhost"]
    store.write("HEAD", await store.git([...author, "commit-tree", "-m", "Checkpoint", tree]))
  }
  return tree
}

interface CaptureOptions {
  /** What a restore records is not pruned with the checkpoints, as no session names it. */
  readonly kind?: "checkpoints" | "restores"
  readonly signal?: AbortSignal
  /** Hears that there is enough to read for a person to notice the wait. */
  readonly onLarge?: () => void
}

/** Records the workspace as it is now. It throws rather than give a tree that is out of date. */
export const captureState = async (
  store: CheckpointStore,
  { kind = "checkpoints", signal, onLarge }: CaptureOptions = {},
): Promise<WorkspaceState> => {
  const { root } = store.workspace
  if (contains(root, fs.existsSync(homedir()) ? fs.realpathSync(homedir()) : "/")) {
    throw new UnsuitableWorkspace("The workspace is your home directory, or holds it.")
  }
  if (store.create() || !latest.has(store)) store.write("info/exclude", inheritedIgnores(root))

  const shared = Path.join(store.directory, "index")
  return store.withIndex(async (index) => {
    try {
      // Git replaces an index and never edits it. A link keeps its time too, by which git knows what to read again.
      if (fs.existsSync(shared)) fs.linkSync(shared, index)
      const last = latest.get(store)
      const known = last?.stamp === stampOf(tryLstat(index)) ? last.tree : undefined
      const { omitted, behind, isChanged } = await update(store, { index, workTree: root, signal }, onLarge)
      const tree = (!isChanged && known) || (await writeTree(store, index, behind))
      latest.set(store, { stamp: stampOf(tryLstat(index)), tree })
      fs.renameSync(index, shared)

      const list = JSON.stringify([...omitted])
      store.keep(`omitted/${digestOf(list)}`, () => gzipSync(list))
      store.keep(`refs/${kind}/${tree}`, () => `${tree}\n`)
      return { tree, omitted: digestOf(list) }
    } catch (error) {
      if (signal?.aborted) throw error
      // The next try starts afresh, in case the fault is in one of these.
      fs.rmSync(shared, { force: true })
      store.write("HEAD", NO_HEAD)
      throw error
    }
  })
}
