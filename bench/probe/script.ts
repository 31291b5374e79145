// The work that every contender does: a scripted model that calls one tool until its turn has enough steps.
import assert from "node:assert/strict"
import { setTimeout as sleep } from "node:timers/promises"

export const SYSTEM = "Call the tool until the work is done."
export const PROMPT = "Do the work."
export const ANSWER = "Done."

/** The model that is asked for over HTTP. A scripted server answers. */
export const REMOTE = { id: "claude-sonnet-4-5", apiKey: "scripted", maxTokens: 4096 } as const

export const TOOL = {
  name: "work",
  description: "Does one piece of the work",
  schema: { type: "object" as const, properties: { n: { type: "number" as const } }, required: ["n"] },
}

/** The tool's result at step `n`: 1 KB, and unlike any other step's. */
export const resultOf = (n: number): string => `${n} `.padEnd(1024, "result of the work; ")

/** Plays the model and the tool for any number of agents, and counts what they were asked to do. */
export class Script {
  private replies = 0
  private calls = 0

  constructor(
    readonly steps: number,
    private readonly waitMs = 0,
  ) {}

  /** The input of the call that the model makes at a step, counted from 0, or nothing for the final answer. */
  async reply(step: number): Promise<{ n: number } | undefined> {
    if (this.waitMs > 0) await sleep(this.waitMs)
    this.replies++
    return step < this.steps - 1 ? { n: step } : undefined
  }

  work(n: number): string {
    this.calls++
    return resultOf(n)
  }

  /** Throws unless the model and the tool ran as often as that many whole turns need. */
  assertPlayed(turns: number): void {
    assert.deepEqual([this.replies, this.calls], [turns * this.steps, turns * (this.steps - 1)], "replies and calls")
  }

  /** Throws unless these are a turn's last `count` results, whole and in order. By default, all of them. */
  assertResults(results: ReadonlyArray<unknown>, count = this.steps - 1): void {
    assert.equal(results.length, count, "results in the transcript")
    for (const [index, result] of results.entries()) assert.equal(result, resultOf(this.steps - 1 - count + index))
  }
}
