// What happened to each file in some spans.
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import { tryLstat } from "../file-system.ts"
import { MAX_FILE_BYTES } from "../files/disk.ts"
import { type Omission, type Omitted, omittedIn, type WorkspaceState } from "./capture.ts"
import { type CheckpointStore, type GitPath, parentsOf } from "./store.ts"
import type { Span } from "./timeline.ts"

/** A file as git names it: its mode, a space and its blob. */
export type Version = string

/** No file. */
export const ABSENT: Version = `000000 ${"0".repeat(40)}`
/** A file that may have been there, and that the checkpoint does not hold. */
export const UNKNOWN: Version = "unknown"

/** One change to one file. */
export interface Change {
  readonly span: Span
  readonly before: Version
  readonly after: Version
  /** Why one side is `UNKNOWN`. */
  readonly omission?: Omission | undefined
}

/** One file's changes, oldest first. */
export type Changes = [Change, ...Array<Change>]

/** Whether a change is the agent's for certain, and both its sides are on record. */
export const isCertain = ({ span, omission }: Change): boolean => !omission && span.author.doubt !== "cut-off"

/** Whether a version is a symlink. */
export const isLink = (version: Version): boolean => version.startsWith("120000")

/** The bytes of a version, or a link's target. */
export const contentOf = async (store: CheckpointStore, version: Version): Promise<Buffer | undefined> =>
  version === ABSENT ? undefined : store.blob(version.slice(7))

/** What is at a name now, read from the disk and through no symlink. A directory is no file. */
export const presentOf = (
  store: CheckpointStore,
  name: GitPath,
): { readonly version: Version; readonly bytes?: Buffer } => {
  const path = store.pathOf(name)
  if (!parentsOf(name).every((parent) => tryLstat(store.pathOf(parent))?.isDirectory())) return { version: ABSENT }
  const stat = fs.lstatSync(path, { throwIfNoEntry: false })
  if (stat === undefined || stat.isDirectory()) return { version: ABSENT }
  if (!(stat.isFile() || stat.isSymbolicLink()) || stat.size > MAX_FILE_BYTES) return { version: UNKNOWN }

  const bytes = stat.isFile() ? fs.readFileSync(path) : fs.readlinkSync(path, "buffer")
  const mode = stat.isSymbolicLink() ? "120000" : stat.mode & 0o100 ? "100755" : "100644"
  return {
    version: `${mode} ${createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex")}`,
    bytes,
  }
}

const omissionOf = (omitted: Omitted, name: GitPath): Omission | undefined =>
  [...parentsOf(name), name].map((each) => omitted.get(each)?.[0]).find(Boolean)

const changesIn = async (store: CheckpointStore, span: Span, to: WorkspaceState): Promise<Map<GitPath, Change>> => {
  const [was, is] = [omittedIn(store, span.from), omittedIn(store, to)]
  const changes = new Map<GitPath, Change>()

  for (const [name, [omission]] of [...was, ...is]) {
    if (was.get(name)?.[1] === is.get(name)?.[1]) continue
    changes.set(name, { span, before: UNKNOWN, after: UNKNOWN, omission })
  }

  const listing = span.from.tree === to.tree ? "" : await store.git(["diff-tree", "-r", "-z", span.from.tree, to.tree])
  for (const [, oldMode, mode, oldBlob, blob, name = ""] of listing.matchAll(
    /:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g,
  )) {
    // A file that only stopped being left out is not new, and one that began to be is not deleted.
    const [hidden, hides] = [omissionOf(was, name), omissionOf(is, name)]
    const [before, after] = [hidden ? UNKNOWN : `${oldMode} ${oldBlob}`, hides ? UNKNOWN : `${mode} ${blob}`]
    changes.set(name, { span, before, after, omission: hidden ?? hides })
  }
  return changes
}

/** Each file's changes. `now` ends a span that has no end, which is otherwise left out. */
export const changesByFile = async (
  store: CheckpointStore,
  spans: ReadonlyArray<Span>,
  now?: WorkspaceState,
): Promise<Map<GitPath, Changes>> => {
  const files = new Map<GitPath, Changes>()
  for (const span of spans) {
    const to = span.to ?? now
    for (const [name, change] of to ? await changesIn(store, span, to) : []) {
      const earlier = files.get(name)
      if (earlier) earlier.push(change)
      else files.set(name, [change])
    }
  }
  return files
}
