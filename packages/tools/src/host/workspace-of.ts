// An agent's workspace, as a user interface needs it.
import * as Effect from "effect/Effect"
import { type Agent, type Block, InvalidInput, type WakelineError } from "wakeline/effect"
import { onDisk } from "../file-system.ts"
import { ripgrep } from "../search/ripgrep.ts"
import { redact, redacting } from "../secrets.ts"
import { readCatalog, skillBody } from "../skills/catalog.ts"
import { keepLoaded } from "../skills/loaded.ts"
import type { ToolError } from "../tool-error.ts"
import type { Workspace } from "../workspace.ts"
import { attach } from "./attach.ts"
import { changesBy } from "./changes.ts"

const MAX_FILES = 50_000

type Attempt<A> = Effect.Effect<A, WakelineError>

/** What a user interface can ask of an agent's workspace. Protected files stay closed, and secrets are redacted. */
export interface AgentWorkspace {
  /** The paths that `glob` would find, up to 50,000. */
  readonly files: Attempt<ReadonlyArray<string>>
  /** A file or directory that the user names, as content for a message. `undefined` if there is none. */
  readonly read: (path: string) => Attempt<ReadonlyArray<Block> | undefined>
  /** The skills that a person may run. */
  readonly skills: Attempt<ReadonlyArray<{ readonly name: string; readonly description: string }>>
  /** A skill's instructions for a message, with `input` for `$ARGUMENTS`. The agent keeps them after a compaction. */
  readonly skill: (name: string, input: string) => Attempt<string>
  /** A unified diff for each file that the agent has changed, from before its first change to now. */
  readonly changes: Attempt<ReadonlyArray<string>>
  readonly redact: (text: string) => string
  /** Redacts text that comes in pieces. An ending that may be the start of a secret waits for more, or for `end`. */
  readonly redacting: (emit: (text: string) => void) => ReturnType<typeof redacting>
}

const workspaces = new WeakMap<Agent, Workspace>()

/** Lets `workspaceOf` find this agent's workspace. */
export const registerWorkspace = (agent: Agent, workspace: Workspace): void => void workspaces.set(agent, workspace)

const forHost = <A>(work: Effect.Effect<A, ToolError | WakelineError>): Attempt<A> =>
  Effect.catchTag(work, "ToolError", ({ message }) => new InvalidInput({ message }))

/** The workspace of an agent of the Effect API that was given `codingTools`. */
export const workspaceOf = (agent: Agent): Attempt<AgentWorkspace> => {
  const workspace = workspaces.get(agent)
  if (!workspace) return new InvalidInput({ message: `"${agent.id}" has no workspace. Give it codingTools.` })

  const everything = { args: ["--files"], within: { real: workspace.root, relative: "." }, limit: MAX_FILES }
  return Effect.succeed({
    files: forHost(onDisk(".")(Effect.map(ripgrep(workspace, everything), ({ lines }) => lines))),
    read: (path) => forHost(onDisk(path)(attach(workspace, agent, path))),
    skills: Effect.map(readCatalog(workspace), ({ skills }) => skills.filter(({ forUser }) => forUser)),
    skill: (name, input) =>
      forHost(skillBody(workspace, name)).pipe(
        Effect.map((body) =>
          redact(
            workspace.secrets,
            body.replaceAll("$ARGUMENTS", () => input),
          ),
        ),
        Effect.tap((text) => keepLoaded(agent, name, text)),
      ),
    changes: changesBy(workspace, agent),
    redact: (text) => redact(workspace.secrets, text),
    redacting: (emit) => redacting(workspace.secrets, emit),
  })
}
