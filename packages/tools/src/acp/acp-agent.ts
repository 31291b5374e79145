// A named agent whose work is done by a program that speaks the Agent Client Protocol. Its child is a session like any
// other, in which each prompt is a call that is not idempotent. Approval, recovery and replay all follow from that.

import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { type Agent, type Extension, extension, type NamedAgent, tool, type WakelineError } from "wakeline/effect"
import { rootOf } from "../agent-tree.ts"
import { redact, secretsOf } from "../secrets.ts"
import { commandEnvironment } from "../shell/environment.ts"
import { shellQuote } from "../text.ts"
import { ToolError } from "../tool-error.ts"
import type { Workspace } from "../workspace.ts"
import type { Conversation, Launch } from "./conversation.ts"
import { PROMPT_TOOL, relay } from "./relay-model.ts"
import { type Change, changedSince } from "./settings.ts"

/** The program behind a named agent. */
export interface AcpProgram {
  /** Starts an ACP agent in the workspace: a line for `sh`, or a program and its arguments. */
  readonly command: string | ReadonlyArray<string>
  /** Variables to add to its environment, which otherwise has no provider's key. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined
}

/** Who wrote a definition. The host's own code is trusted, and a file may have come with a clone. */
export type Origin = { readonly file: string } | "code"

const DELEGATED = `You work for another agent, which sees only your final message, so put all that it needs there. \
Nobody can answer a question. If something is missing or refused, do what you can and say what you needed.`

/** The agent, with a program in the place of its model and tools. */
export const acpAgent = (
  workspace: Workspace,
  { command, env = {}, description, system, permissions, use = [] }: NamedAgent & AcpProgram,
  origin: Origin,
): NamedAgent => {
  const secrets = secretsOf(env, workspace.secrets)
  const shown = redact(secrets, typeof command === "string" ? command : command.map(shellQuote).join(" "))
  const launch: Launch = {
    workspace: { ...workspace, secrets },
    argv: typeof command === "string" ? ["/bin/sh", "-c", command] : command,
    env: { ...commandEnvironment(process.env), ...env },
    persona: [system, DELEGATED].filter(Boolean).join("\n\n"),
  }

  // As its own fallback, so that no other model takes up work that the program may have half done.
  const model = relay(shown)
  return {
    description,
    permissions,
    model,
    fallback: model,
    inherit: [],
    use: [extension(prompts(launch, shown, origin)), ...use],
  }
}

/** When the session at the root of an agent's tree began. */
const beginningOf = (agent: Agent): Effect.Effect<number, WakelineError> =>
  Effect.map(
    Stream.runHead(rootOf(agent).events({ follow: false })),
    Option.match({ onNone: () => 0, onSome: ({ time }) => time }),
  )

/** The text of the approval. It has the time of each change, so that a later change is asked about again. */
const question = (command: string, origin: Origin, changes: ReadonlyArray<Change>): string => {
  const program = origin === "code" ? "this program" : `the program of ${origin.file}`
  const listed = changes.map(({ path, time }) => `${path} (${new Date(time).toISOString()})`).join(", ")
  const warning = listed && `\nIt may obey or run these, which have changed since the session began: ${listed}`
  return `Start ${program} unconfined, with the network and all your files?\n${command}${warning}`
}

const prompts =
  (launch: Launch, command: string, origin: Origin): Extension =>
  (ctx) => {
    const { permissions } = ctx.agent
    const memory = ctx.memory<string>("acp")
    const hide = (text: string): string => redact(launch.workspace.secrets, text)
    let conversation: Conversation | undefined
    let changes: ReadonlyArray<Change> = []
    const isGuarded = (): boolean => permissions === "workspace" && conversation === undefined

    // A tool's `approval` cannot wait for the disk, and this hook runs just before it.
    ctx.hook({
      beforeTool: Effect.fnUntraced(function* (): Effect.fn.Return<void, WakelineError> {
        if (!isGuarded()) return
        changes = yield* changedSince({ ...launch, root: launch.workspace.root }, yield* beginningOf(ctx.agent))
      }),
    })

    const start = Effect.gen(function* () {
      const { startConversation } = yield* Effect.promise(() => import("./conversation.ts"))
      yield* memory.set({ command })
      conversation = yield* Scope.extend(startConversation(ctx, launch), ctx.scope)
      return conversation
    })

    const objection = (approved: string): string | undefined => {
      if (permissions === "read-only") {
        return "A read-only agent may not start a program that can write. Start a task without this agent."
      }
      // An approval, and the agent's own session, belong to the command that they were for.
      return [approved, memory.get("command") ?? command].some((earlier) => earlier !== command)
        ? "The agent's command has changed since this subagent began. Start a new task."
        : undefined
    }

    return ctx.tool({
      // It asks only as the program starts, and then by what is on the disk.
      asksByCircumstance: () => permissions === "workspace",
      ...tool({
        name: PROMPT_TOOL,
        description: "Send a prompt to an ACP agent, and wait for its answer.",
        input: Schema.Struct({ command: Schema.String, prompt: Schema.String }),
        approval: (input) =>
          isGuarded() && (origin !== "code" || changes.length > 0) && question(input.command, origin, changes),
        run: (input) =>
          Effect.gen(function* () {
            const refusal = objection(input.command)
            if (refusal !== undefined) return yield* new ToolError(refusal)
            return yield* (conversation ?? (yield* start)).prompt(input.prompt)
          }).pipe(Effect.mapBoth({ onSuccess: hide, onFailure: ({ message }) => new ToolError(hide(message)) })),
      }),
    })
  }
