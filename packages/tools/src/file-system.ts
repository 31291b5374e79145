// Access to the disk, and its errors in words for a model. Many calls are synchronous: every step checks files, and for
// one check Node's synchronous call costs a fraction of its asynchronous one.
import { lstatSync, type Stats } from "node:fs"
import { isPlatformError, type PlatformError, SystemError, type SystemErrorReason } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import type * as Option from "effect/Option"
import { ToolError } from "./tool-error.ts"

/** How long files are examined before other work in the process gets its turn. */
const SLICE_MS = 10

const REASONS: Readonly<Record<string, SystemErrorReason>> = {
  ENOENT: "NotFound",
  EACCES: "PermissionDenied",
  ENOTDIR: "BadResource",
  ELOOP: "BadResource",
}

const nodeFileSystem = Effect.runSync(Effect.provide(FileSystem, NodeFileSystem.layer))

/** Gives work the real file system, without building its layer each time. */
export const withFileSystem = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, Exclude<R, FileSystem>> =>
  Effect.provideService(work, FileSystem, nodeFileSystem)

/** Makes a synchronous call on a path, and fails as `FileSystem` would. */
export const onPath = <A>(path: string, call: (path: string) => A): Effect.Effect<A, PlatformError> =>
  Effect.try({
    try: () => call(path),
    catch: (cause) => {
      const { code, message: description, syscall: method = "open" } = cause as NodeJS.ErrnoException
      const reason = REASONS[code ?? ""] ?? "Unknown"
      return new SystemError({ module: "FileSystem", method, reason, pathOrDescriptor: path, description, cause })
    },
  })

/** Visits any number of items with synchronous calls, in slices that leave the event loop free. */
export const inSlices = Effect.fnUntraced(function* <A>(
  items: Iterable<A>,
  visit: (item: A) => void,
): Effect.fn.Return<void> {
  let sliceStart = performance.now()
  for (const item of items) {
    visit(item)
    if (performance.now() - sliceStart < SLICE_MS) continue
    yield* Effect.async((resume) => void setImmediate(resume, Effect.void))
    sliceStart = performance.now()
  }
})

/** Runs work on `path` against the real file system, and puts the system's errors in words for a model. */
export const onDisk =
  (path: string) =>
  <A, E>(work: Effect.Effect<A, E | PlatformError, FileSystem>): Effect.Effect<A, E | ToolError> =>
    work.pipe(
      Effect.mapError((error) => (isPlatformError(error) ? new ToolError(explain(path, error)) : error)),
      withFileSystem,
    )

/** Turns the failure to find a file into `None`. */
export const ifExists = <A, R>(
  work: Effect.Effect<A, PlatformError, R>,
): Effect.Effect<Option.Option<A>, PlatformError, R> =>
  Effect.catchIf(
    Effect.asSome(work),
    (error) => error._tag === "SystemError" && error.reason === "NotFound",
    () => Effect.succeedNone,
  )

const explain = (path: string, error: PlatformError): string => {
  const code = error.cause instanceof Error && "code" in error.cause ? error.cause.code : undefined
  switch (code) {
    case "ENOENT":
      return `${path} does not exist. Check the path.`
    case "ENOTDIR":
      return `A part of ${path} is a file, not a directory. Check the path.`
    case "ENAMETOOLONG":
    case "ERR_INVALID_ARG_VALUE":
      return "The path is too long or holds a NUL character. Use another path."
    case "ELOOP":
      return `${path} is a loop of symlinks. Use another path.`
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return `The system denies access to ${path} (${code}). Ask the user to check its permissions.`
    case "ENOSPC":
    case "EDQUOT":
      return `The disk is full, so ${path} was left as it was. Free some space and try again.`
    default:
      return `${path} cannot be used: ${error.description ?? error.message}. Check the path.`
  }
}

/** `lstat`, or `undefined` for a path that is missing or cannot be examined. */
export const tryLstat = (path: Buffer | string): Stats | undefined => {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}
