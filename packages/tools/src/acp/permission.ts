// What an ACP agent is told when it asks for permission. Nobody is asked: the child's own permissions decide.
import { homedir } from "node:os"
import type { ToolCallUpdate } from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Permissions } from "wakeline/effect"
import { locateWritable } from "../files/writable.ts"
import { destructionIn } from "../shell/destructive.ts"
import type { ToolError } from "../tool-error.ts"
import { locate, onDisk, type Workspace } from "../workspace.ts"

const READING = ["read", "search"]
const WRITING = ["edit", "delete", "move"]

/** Why a call may not run, as far as the agent has described it. Nothing if it may. */
export const objectionTo = (
  call: ToolCallUpdate,
  workspace: Workspace,
  permissions: Permissions,
): Effect.Effect<string | undefined> => {
  const kind = call.kind ?? "other"
  if (kind === "think") return Effect.succeed(undefined)

  if (!READING.includes(kind) && !WRITING.includes(kind)) {
    if (permissions !== "full") return Effect.succeed("It would run outside the sandbox, which needs full permissions.")
    const harm = destructionIn(commandOf(call), { workspace: workspace.root, home: homedir() })
    return Effect.succeed(harm && `It would ${harm}.`)
  }

  const paths = pathsOf(call)
  if (paths.length === 0 && permissions !== "full") return Effect.succeed("It does not say which files it touches.")

  const check = (path: string): Effect.Effect<unknown, ToolError> =>
    onDisk(path)(READING.includes(kind) ? locate(workspace, path) : locateWritable(workspace, path, permissions))
  return Effect.match(Effect.forEach(paths, check), { onSuccess: () => undefined, onFailure: ({ message }) => message })
}

const pathsOf = ({ locations, content }: ToolCallUpdate): ReadonlyArray<string> => [
  ...(locations ?? []).map(({ path }) => path),
  ...(content ?? []).flatMap((item) => (item.type === "diff" ? [item.path] : [])),
]

const commandOf = ({ rawInput }: ToolCallUpdate): string => {
  const command = Predicate.hasProperty(rawInput, "command") ? rawInput.command : ""
  if (!Array.isArray(command)) return String(command)
  // Either a program and its arguments, or a shell and its script.
  return `${command.join(" ")}\n${command.at(-1)}`
}
