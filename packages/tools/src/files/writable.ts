// Which files an agent may change.
import * as Path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Permissions } from "wakeline/effect"
import { gitSettings } from "../git-settings.ts"
import { topOf } from "../repository.ts"
import { ToolError } from "../tool-error.ts"
import { follow, isAmong, type Location, locate, type Workspace } from "../workspace.ts"

const GIT_CONTROLS = /(^|\/)\.git($|\/(.+\/)?(hooks(\/|$)|(config|config\.worktree|commondir)$))/i

/** As `locate`, and refuses a file that an agent with these permissions may not change. */
export const locateWritable = Effect.fnUntraced(function* (
  workspace: Workspace,
  path: string,
  permissions: Permissions,
): Effect.fn.Return<Location, ToolError | PlatformError, FileSystem> {
  if (permissions === "read-only") {
    return yield* new ToolError(`This agent is read-only and cannot change ${path}. Describe the change instead.`)
  }
  if (path.endsWith("/")) return yield* new ToolError(`${path} names a directory. Give the path of a file.`)

  const location = yield* locate(workspace, path)
  if (permissions !== "full" && (yield* controlsGit(workspace, path, location))) {
    return yield* new ToolError(
      `${path} controls what git runs, so changing it needs full permissions. Ask the user to make this change.`,
    )
  }
  return location
})

/** Whether a file decides which programs git runs. A write to one is a way around the sandbox. */
const controlsGit = Effect.fnUntraced(function* (
  workspace: Workspace,
  path: string,
  { real, relative }: Location,
): Effect.fn.Return<boolean, never, FileSystem> {
  if ([Path.normalize(path), relative].some((name) => GIT_CONTROLS.test(name))) return true

  const top = topOf(workspace)
  const { files, hooks } = yield* gitSettings(workspace, top)
  const controls = [...files, ...hooks, Path.join(top, ".git", "hooks")]
  return isAmong(yield* Effect.allSuccesses(controls.map((control) => follow(control))), real)
})
