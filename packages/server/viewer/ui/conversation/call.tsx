import type { VNode } from "preact"
import type { CallPart } from "wakeline/conversation"
import { diffIn, gist, oneLine } from "../../derive/format.ts"
import type { History } from "../../derive/history.ts"
import { JsonTree } from "../json-tree.tsx"
import { Blocks, Diff, LongText } from "../text.tsx"
import { Fold } from "./fold.tsx"

interface Props {
  readonly history: History
  readonly call: CallPart
  readonly isOpen?: boolean
}

const stateOf = ({ state, started, background, result, asks }: CallPart): readonly [tone: string, note: string] => {
  const ask = asks.at(-1)
  if (state === "stopped") return ["quiet", "stopped"]
  if (result && ask?.kind === "approval" && ask.answered?.answer === false) return ["warning", "denied"]
  if (result) return result.isError ? ["error", started ? "failed" : "not run"] : ["tool", changedLines(result.details)]
  if (ask && !ask.answered) return ["warning", `needs an ${ask.kind === "approval" ? "approval" : "answer"}`]
  return ["tool", background ? "in the background" : started ? "running" : "not started"]
}

const changedLines = (details: NonNullable<CallPart["result"]>["details"]): string => {
  const hunks = diffIn(details)?.replace(/^---.*\n\+\+\+.*\n/m, "")
  return hunks ? `+${hunks.match(/^\+/gm)?.length ?? 0} −${hunks.match(/^-/gm)?.length ?? 0}` : ""
}

/** A call on one line, which folds out to its arguments, the calls that it made, its diff and its output. */
export const Call = ({ history, call, isOpen }: Props): VNode => {
  const { id, name, input, asks, inner, result } = call
  const [tone, note] = stateOf(call)
  const printed = history.outputs.get(id)
  const diff = diffIn(result?.details)

  return (
    <Fold tone={tone} label={name} text={oneLine(gist(input))} note={note} isOpen={isOpen || printed !== undefined}>
      {() => (
        <>
          <JsonTree value={input} />
          {asks.map(({ seq, kind, answered }) => {
            if (kind !== "approval" || answered === undefined) return null
            const { answer, by, reason } = answered
            return (
              <p key={seq} class="facts">
                {answer ? "Approved" : "Denied"}
                {answer === "session" && " for the session"}
                {by && ` by ${by}`}
                {reason && `: ${reason}`}
              </p>
            )
          })}
          {inner.map((call) => (
            <Call key={call.id} history={history} call={call} />
          ))}
          {diff && <Diff text={diff} />}
          {result ? <Blocks blocks={result.content} /> : printed && <LongText text={printed} />}
        </>
      )}
    </Fold>
  )
}
