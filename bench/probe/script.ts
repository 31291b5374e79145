// The work that every contender does: a scripted model that calls one tool until its turn has enough steps.
import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"

export const SYSTEM = "Call the tool until the work is done."
export const PROMPT = "Do the work."
export const ANSWER = "Done."

/** The session of the probes that have only one. */
export const SESSION = "measured"

/** The model that is asked for over HTTP. The scripted provider answers. */
export const REMOTE = { id: "scripted", apiKey: "scripted", maxTokens: 4096, contextWindow: 1e9 } as const

/** The plain tool. */
export const TOOL = {
  name: "work",
  description: "Does one piece of the work",
  schema: { type: "object" as const, properties: { n: { type: "number" as const } }, required: ["n"] },
}

/** What each step calls: the plain tool, or a contender's own tool to read a file or to run a command. */
export type Work = "plain" | "read" | "bash" | "sandboxed"

const RESULT_BYTES = 4096

const markOf = (step: number): string => `step-${step}-done`

/** The plain tool's result, and the file that is read: 4 KB of lines like code, unlike any other step's. */
export const resultOf = (step: number): string =>
  `${markOf(step)}\n`.padEnd(RESULT_BYTES, '  const result = await work("a piece", { of: the.whole })\n')

/** Plays the model for any number of agents. */
export class Script {
  constructor(
    readonly steps: number,
    readonly work: Work,
  ) {}

  /** The input of the call that the model makes at a step, counted from 0, or nothing for the final answer. */
  inputAt(step: number): Record<string, string | number> | undefined {
    if (step >= this.steps - 1) return undefined
    if (this.work === "plain") return { n: step }
    return this.work === "read" ? { path: `src/${step}.ts` } : { command: `echo ${markOf(step)}` }
  }

  /** Makes the git repository that coding tools work in, with a file for each step. */
  furnish(workspace: string): void {
    if (this.work === "plain") return
    mkdirSync(join(workspace, "src"), { recursive: true })
    for (let step = 0; step < this.steps; step++) writeFileSync(join(workspace, `src/${step}.ts`), resultOf(step))

    const git = (...args: ReadonlyArray<string>): unknown => execFileSync("git", args, { cwd: workspace })
    git("init", "--quiet", "--initial-branch=main")
    git("add", ".")
    git("-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "--message=Begin")
  }

  /** Throws unless these are all the results of a turn, in order. Each coding tool words its own differently. */
  assertResults(results: ReadonlyArray<string>): void {
    assert.equal(results.length, this.steps - 1, "results in the transcript")
    for (const [step, result] of results.entries()) {
      if (this.work === "plain") assert.equal(result, resultOf(step))
      else assert(result.includes(markOf(step)), result)
    }
  }
}
