// Trust in a workspace's MCP servers. It lies in the user's data directory, where a repository cannot bring it along.
import { createHash } from "node:crypto"
import * as path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { dataPath } from "./paths.ts"

/** A text's SHA-256, in hex. */
export const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex")

/** Holds a file for each trusted workspace, with the digest of the text that was trusted. */
export const trustDirectory = (): string => dataPath("trusted")

const recordOf = (cwd: string): string => path.join(trustDirectory(), digestOf(cwd))

/** Whether the user has trusted this very text in this very workspace. */
export const isTrusted = (cwd: string, text: string): Effect.Effect<boolean, never, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.readFileString(recordOf(cwd))).pipe(
    Effect.match({ onSuccess: (digest) => digest === digestOf(text), onFailure: () => false }),
  )

/** Trusts this text in place of any earlier one. */
export const grantTrust = Effect.fnUntraced(function* (
  cwd: string,
  text: string,
): Effect.fn.Return<void, PlatformError, FileSystem> {
  const fs = yield* FileSystem
  yield* fs.makeDirectory(trustDirectory(), { recursive: true, mode: 0o700 })
  yield* fs.writeFileString(recordOf(cwd), digestOf(text))
})

/** Forgets a workspace's trust, if it has any. */
export const revokeTrust = (cwd: string): Effect.Effect<void, PlatformError, FileSystem> =>
  Effect.flatMap(FileSystem, (fs) => fs.remove(recordOf(cwd), { force: true }))
