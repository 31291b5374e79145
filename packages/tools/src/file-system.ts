// Every step looks at files. For a look at one, Node's synchronous call costs a fraction of its asynchronous one.
import { type PlatformError, SystemError, type SystemErrorReason } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"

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
