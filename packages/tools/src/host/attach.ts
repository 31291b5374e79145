import { homedir } from "node:os"
import * as Path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Agent, Block, WakelineError } from "wakeline/effect"
import { correctSpelling } from "../files/confusable-characters.ts"
import { load } from "../files/disk.ts"
import { show } from "../files/read-file.ts"
import { markSeen, seenBy } from "../files/seen.ts"
import { redact } from "../secrets.ts"
import type { ToolError } from "../tool-error.ts"
import { contains, locate, type Workspace } from "../workspace.ts"

const MAX_ENTRIES = 200

/** A file as `read_file` shows it, or the names in a directory. The user chose it, so it may lie anywhere. */
export const attach = Effect.fnUntraced(function* (
  workspace: Workspace,
  agent: Agent,
  path: string,
): Effect.fn.Return<ReadonlyArray<Block> | undefined, ToolError | PlatformError | WakelineError, FileSystem> {
  const fs = yield* FileSystem
  const anywhere = { ...workspace, root: Path.parse(workspace.root).root }
  const absolute = Path.resolve(workspace.root, path.replace(/^~(?=\/|$)/, homedir))
  const { real } = yield* locate(anywhere, yield* correctSpelling(anywhere, absolute))
  const location = { real, relative: Path.relative(workspace.root, real) }
  const asText = (text: string): ReadonlyArray<Block> => [{ type: "text", text: redact(workspace.secrets, text) }]

  if (!(yield* fs.exists(real))) return undefined
  if ((yield* fs.stat(real)).type === "Directory") {
    const names = (yield* fs.readDirectory(real)).sort()
    return asText([`A directory of ${names.length} entries.`, ...names.slice(0, MAX_ENTRIES)].join("\n"))
  }

  const file = yield* load(location)
  if (file === undefined) return undefined
  const content = yield* show({ path }, file.bytes, file.whole)

  // The message may yet be withdrawn, so it must not stand in for the notice of a change to a file that was seen.
  const isFirstSight = contains(workspace.root, real) && seenBy(agent).get(location.relative) === undefined
  if (file.whole && isFirstSight) yield* markSeen(workspace, agent, location, file.bytes)
  return typeof content === "string" ? asText(content) : content
})
