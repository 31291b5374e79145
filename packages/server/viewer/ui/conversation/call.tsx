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

const stateOf = (
  { state, started, background, result, asks }: CallPart,
  diff: string | undefined,
): readonly [tone: string, note: string] => {
  const ask = asks.at(-1)
  if (state === "stopped") return ["quiet", "stopped"]
  if (result && ask?.kind === "approval" && ask.answered?.answer === false) return ["warning", "denied"]
  if (result) return result.isError ? ["error", started ? "failed" : "not run"] : ["tool", changedLines(diff)]
  if (ask && !ask.answered) return ["warning", `needs an ${ask.kind === "approval" ? "approval" : "answer"}`]
  return ["tool", background ? "in the background" : started ? "running" : "not started"]
}

const changedLines = (diff: string | undefined): string => {
  const hunks = diff?.replace(/^---.*\n\+\+\+.*\n/gm, "")
  return hunks ? `+${hunks.match(/^\+/gm)?.length ?? 0} −${hunks.match(/^-/gm)?.length ?? 0}` : ""
}

/** A file's part of a patch of git's, under its name. One with no hunks is a change of mode, or of binary content. */
const FileDiff = ({ text }: { readonly text: string }): VNode => {
  const [, name] = /^diff --git "?a\/(.*?)"? "?b\//.exec(text) ?? []
  const [, kind] = /^(new file|deleted file|new mode \d+|Binary)/m.exec(text) ?? []
  return (
    <>
      <p class="facts">{[name, kind?.toLowerCase()].filter(Boolean).join(" · ")}</p>
      {/^@@/m.test(text) && <Diff text={text} />}
    </>
  )
}

/** A call on one line, which folds out to its arguments, the calls that it made, its diff and its output. */
export const Call = ({ history, call, isOpen }: Props): VNode => {
  const { id, name, input, asks, inner, result } = call
  const recorded = history.diffs.get(id)
  const diff = diffIn(result?.details) ?? recorded
  const [tone, note] = stateOf(call, diff)
  const printed = history.outputs.get(id)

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
          {diff !== recorded && diff && <Diff text={diff} />}
          {diff === recorded && diff?.split(/^(?=diff --git )/m).map((file) => <FileDiff key={file} text={file} />)}
          {result ? <Blocks blocks={result.content} /> : printed && <LongText text={printed} />}
        </>
      )}
    </Fold>
  )
}
