// What an ACP agent is told when it asks for permission. Nobody is asked: the child's own permissions decide.
import { homedir } from "node:os"
import type { ToolCallUpdate } from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import type { Permissions } from "wakeline/effect"
import { onDisk } from "../file-system.ts"
import { locateWritable } from "../files/writable.ts"
import { destructionIn } from "../shell/destructive.ts"
import { ToolError } from "../tool-error.ts"
import { follow, isAmong, locate, type Workspace } from "../workspace.ts"
import { commandOf } from "./command.ts"

const READING = ["read", "search"]
const WRITING = ["edit", "delete", "move"]

/** Why a call may not run, as far as the agent has described it. Nothing if it may. `obeyed` are its settings. */
export const objectionTo = (
  call: ToolCallUpdate,
  workspace: Workspace,
  permissions: Permissions,
  obeyed: ReadonlyArray<string> = [],
): Effect.Effect<string | undefined> => {
  const kind = call.kind ?? "other"
  if (kind === "think") return Effect.succeed(undefined)

  if (!READING.includes(kind) && !WRITING.includes(kind)) {
    if (permissions !== "full") return Effect.succeed("It would run outside the sandbox, which needs full permissions.")
    const command = commandOf(call)
    if (command === undefined) {
      return Effect.succeed(kind === "execute" ? "It does not say which command it would run." : undefined)
    }
    const harm = destructionIn(command, { workspace: workspace.root, home: homedir() })
    return Effect.succeed(harm && `It would ${harm}.`)
  }

  const paths = pathsOf(call)
  if (paths.length === 0 && permissions !== "full") return Effect.succeed("It does not say which files it touches.")

  const check = (path: string): Effect.Effect<unknown, ToolError> =>
    Effect.gen(function* () {
      if (READING.includes(kind)) return yield* locate(workspace, path)
      const { real } = yield* locateWritable(workspace, path, permissions)
      if (permissions !== "full" && isAmong(yield* Effect.allSuccesses(obeyed.map((one) => follow(one))), real)) {
        return yield* new ToolError(`${path} decides what this agent runs, so changing it needs full permissions.`)
      }
    }).pipe(onDisk(path))
  return Effect.match(Effect.forEach(paths, check), { onSuccess: () => undefined, onFailure: ({ message }) => message })
}

const pathsOf = ({ locations, content }: ToolCallUpdate): ReadonlyArray<string> => [
  ...(locations ?? []).map(({ path }) => path),
  ...(content ?? []).flatMap((item) => (item.type === "diff" ? [item.path] : [])),
]
