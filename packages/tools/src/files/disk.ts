import { isUtf8 } from "node:buffer"
import { randomUUID } from "node:crypto"
import { closeSync, constants, openSync, readSync, type Stats, statSync } from "node:fs"
import * as Path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { ifExists, onPath } from "../file-system.ts"
import { ToolError } from "../tool-error.ts"
import type { Location } from "../workspace.ts"

/** The most of one file that is ever held in memory. */
export const MAX_FILE_MB = 16
/** `MAX_FILE_MB`, in bytes. */
export const MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024

const MAX_PEEKED_BYTES = 1024 * 1024

/** The bytes of a regular file up to `limit`, and whether those are all. `undefined` if there is no file. */
export const load = Effect.fnUntraced(function* (
  { real, relative }: Location,
  limit: number = MAX_FILE_BYTES,
): Effect.fn.Return<{ readonly bytes: Buffer; readonly whole: boolean } | undefined, ToolError | PlatformError> {
  const stats = Option.getOrUndefined(yield* ifExists(onPath(real, (path) => statSync(path))))
  if (stats === undefined) return undefined
  if (stats.isDirectory()) {
    return yield* new ToolError(`${relative} is a directory. List its files with glob, and name one of them.`)
  }
  if (!stats.isFile()) {
    return yield* new ToolError(`${relative} is a ${kindOf(stats)}, not a regular file. The file tools cannot open it.`)
  }

  const bytes = yield* onPath(real, (path) => readHead(path, limit))
  return stats.size <= limit ? { bytes, whole: true } : { bytes: withoutSplitCharacter(bytes), whole: false }
})

/** The start of a small file of settings as text, or no text if it cannot be read. */
export const peek = (path: string): string => {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readHead(path, MAX_PEEKED_BYTES).toString() : ""
  } catch {
    return ""
  }
}

const kindOf = (stats: Stats): string => (stats.isFIFO() ? "FIFO" : stats.isSocket() ? "Socket" : "device")

const chunk = Buffer.allocUnsafe(64 * 1024)

/** Reads until the end or the limit, as the size of a file may have changed, or be given as 0. */
const readHead = (path: string, limit: number): Buffer => {
  // Without O_NONBLOCK, a FIFO that has just taken the file's place would wait for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    const parts: Array<Buffer> = []
    for (let room = limit; ; ) {
      const length = readSync(descriptor, chunk, { length: Math.min(room, chunk.length) })
      if (length === 0) return Buffer.concat(parts)
      parts.push(Buffer.from(chunk.subarray(0, length)))
      room -= length
    }
  } finally {
    closeSync(descriptor)
  }
}

// Half a character at the end would make UTF-8 look like another encoding.
const withoutSplitCharacter = (bytes: Buffer): Buffer =>
  [0, 1, 2, 3].map((extra) => bytes.subarray(0, bytes.length - extra)).find((head) => isUtf8(head)) ?? bytes

/**
 * Writes `bytes` beside the file, with its mode and owner, and gives the step that puts them in its place at once.
 * If that step has not run when the scope ends, the file is as it was.
 */
export const stage = Effect.fnUntraced(function* (
  { real }: Location,
  bytes: Uint8Array,
): Effect.fn.Return<{ readonly commit: Effect.Effect<void, PlatformError> }, PlatformError, FileSystem | Scope.Scope> {
  const fs = yield* FileSystem
  const old = Option.getOrUndefined(yield* ifExists(fs.stat(real)))
  // A rename would replace even a file that was made read-only.
  if (old) yield* fs.access(real, { writable: true })
  else yield* fs.makeDirectory(Path.dirname(real), { recursive: true })

  const staged = Path.join(Path.dirname(real), `.wakeline-${randomUUID()}.tmp`)
  yield* Effect.addFinalizer(() => Effect.ignore(fs.remove(staged, { force: true })))
  const file = yield* fs.open(staged, { flag: "wx", mode: old ? 0o600 : 0o666 })
  if (bytes.length > 0) yield* file.writeAll(bytes)
  if (old) {
    const unchanged = (): number => -1
    yield* Effect.ignore(fs.chown(staged, Option.getOrElse(old.uid, unchanged), Option.getOrElse(old.gid, unchanged)))
    yield* fs.chmod(staged, old.mode & 0o7777)
  }
  yield* file.sync

  return { commit: fs.rename(staged, real) }
})

/** Whether a path is that of a temporary file of `stage`. */
export const isStaged = (path: string): boolean => /^\.wakeline-.*\.tmp$/.test(Path.basename(path))
