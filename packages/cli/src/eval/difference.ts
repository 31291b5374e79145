import { isDeepStrictEqual } from "node:util"
import type { RerunReport } from "wakeline/testing"

type Side = RerunReport["turns"][number]["today"]

/** Where a run first leaves its recording. Turns and calls count from 1. */
export interface FirstDifference {
  readonly turn: number
  /** Without it, all calls are the same and an answer differs. */
  readonly call?: number
  readonly recorded: string
  readonly today: string
}

/** A call on one line. */
export const showCall = ({ name, input }: Side["calls"][number]): string => `${name} ${JSON.stringify(input)}`

/** A turn's answer, and how it ended if not well. */
export const showAnswer = ({ result: { reason, text, error } }: Side): string =>
  [reason !== "completed" && `(${reason})`, error, text].filter(Boolean).join(" ")

/** A model seldom words an answer the same twice, so a call that differs counts first. */
export const firstDifference = ({ turns }: RerunReport): FirstDifference | null => {
  for (const [index, { recorded, today }] of turns.entries()) {
    for (let at = 0; at < Math.max(recorded.calls.length, today.calls.length); at++) {
      const [was, is] = [recorded.calls[at], today.calls[at]]
      if (isDeepStrictEqual(was, is)) continue
      return {
        turn: index + 1,
        call: at + 1,
        recorded: was ? showCall(was) : "no call",
        today: is ? showCall(is) : "no call",
      }
    }
  }
  const answers = turns.map((turn, index) => ({
    turn: index + 1,
    recorded: showAnswer(turn.recorded),
    today: showAnswer(turn.today),
  }))
  return answers.find(({ recorded, today }) => recorded !== today) ?? null
}
