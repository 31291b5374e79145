// What a probe asks of a contender.
import assert from "node:assert/strict"
import { join } from "node:path"
import { ANSWER, Script, type Work } from "./script.ts"

const WARM_UP_STEPS = 20

/** A provider's API: Anthropic's Messages, or OpenAI's Chat Completions or Responses. */
export type Dialect = "messages" | "chat" | "responses"

/** Who takes a turn, and what the turn is. */
export interface Workload {
  /** A file of `contenders/`. */
  readonly contender: "wakeline" | "sdk" | "pi-durable"
  readonly steps: number
  /** `plain` by default. */
  readonly work?: Work
  /** The scripted provider. Without it, the model is in the process and replies at once. */
  readonly remote?: { readonly server: string; readonly dialect: Dialect }
}

export interface Setup {
  readonly db: string
  readonly script: Script
  /** The directory of the coding tools. */
  readonly workspace: string
  readonly remote: { readonly url: string; readonly dialect: Dialect } | undefined
}

export interface Session {
  /** Sends the prompt, and gives the turn's final answer. */
  turn(): Promise<unknown>
  /** The texts of the tool results that the model can see. */
  results(): Promise<ReadonlyArray<string>>
}

export interface Host {
  /** Creates a session. */
  open(): Promise<Session>
  close(): Promise<void>
}

export type Contender = (setup: Setup) => Promise<Host>

/** Opens a contender, after a short turn in another database, so that no figure includes the loading of a module. */
export const warmedUp = async (workload: Workload, directory: string): Promise<{ host: Host; script: Script }> => {
  const { steps, work = "plain", remote } = workload
  // By a computed path, so that the types can be checked where the peer is not installed.
  const { contender }: { contender: Contender } = await import(`../contenders/${workload.contender}.ts`)
  const start = (name: string, script: Script): Promise<Host> => {
    const workspace = join(directory, name)
    script.furnish(workspace)
    const url = remote && { url: `${remote.server}/${script.steps}`, dialect: remote.dialect }
    return contender({ db: `${workspace}.db`, script, workspace, remote: url })
  }

  const first = await start("warm-up", new Script(Math.min(steps, WARM_UP_STEPS), work))
  assert.equal(await (await first.open()).turn(), ANSWER)
  await first.close()
  globalThis.gc?.()

  const script = new Script(steps, work)
  return { host: await start("measured", script), script }
}
