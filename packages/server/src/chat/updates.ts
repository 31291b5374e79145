// What a stream says of an assistant message, in the terms that both protocols share.
import type { AssistantMessage, CallAsk, CallPart } from "wakeline/conversation"
import type { JsonObject, OpenAsk } from "wakeline/effect"
import type { JudgedAsk } from "./chat.ts"
import { asksOf, type Outcome, outcomeOf, stepsOf } from "./transcript.ts"

/** An ask as a browser sees it. Who answered, and why, stays on the server. */
export interface ShownAsk extends Pick<OpenAsk, "id" | "kind" | "tool" | "text" | "options"> {
  readonly toolCallId: string
  readonly open: boolean
  readonly mayAnswer: boolean
}

/** A call as a browser sees it. */
export interface ShownCall {
  readonly id: string
  readonly name: string
  readonly input: JsonObject
}

/** Why a stream ends. */
export type Ending = NonNullable<AssistantMessage["end"]>["reason"] | "waiting"

/** In `start` and `void`, `seq` is the last event that the updates so far cover. */
export type Update =
  | { readonly type: "start"; readonly id: string; readonly seq: number }
  | { readonly type: "step" }
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "void"; readonly seq: number }
  | { readonly type: "call"; readonly call: ShownCall }
  | { readonly type: "ask"; readonly call: ShownCall; readonly ask: ShownAsk }
  | { readonly type: "outcome"; readonly call: Pick<ShownCall, "id">; readonly outcome: Outcome }
  | { readonly type: "end"; readonly ending: Ending; readonly asks: ReadonlyArray<ShownAsk> }
  | { readonly type: "error"; readonly message: string }
  | { readonly type: "keep-alive" }

/** What the user is told of a turn that did not get to its answer. */
export const FAILURES: Partial<Record<Ending, string>> = {
  failed: "The reply failed. Try again.",
  limit: "The reply reached its limit. Send a message to go on.",
}

/** Copies the fields that a browser may see. */
export const showAsk = (ask: CallAsk | JudgedAsk, toolCallId: string): ShownAsk => {
  const { id, kind, tool, text, options } = ask
  const open = "mayAnswer" in ask
  return { id, kind, tool, text, options, toolCallId, open, mayAnswer: open && ask.mayAnswer }
}

/** The call that an open ask is shown with. One that the message lacks, such as a child's, has the ask's id. */
export const callOf = (ask: OpenAsk, session: string): ShownCall => ({
  id: ask.session === session ? ask.call : ask.id,
  name: ask.tool,
  input: ask.input,
})

/** A child's ask is a step of its own, so that `useChat` does not wait for the call that spawned the child. */
export const askUpdates = (ask: JudgedAsk, session: string): ReadonlyArray<Update> => {
  const call = callOf(ask, session)
  const asked: Update = { type: "ask", call, ask: showAsk(ask, call.id) }
  return ask.session === session ? [asked] : [{ type: "step" }, { type: "call", call }, asked]
}

/** The asks of a call that are over, and its outcome if it has one. */
export const closingUpdates = (call: CallPart): ReadonlyArray<Update> => {
  const outcome = outcomeOf(call)
  const closed = asksOf(call).filter(({ answered }) => answered || outcome)
  return [
    ...closed.map((ask): Update => ({ type: "ask", call, ask: showAsk(ask, call.id) })),
    ...(outcome ? [{ type: "outcome" as const, call, outcome }] : []),
  ]
}

/** The updates for a client that has this reply through the event `after`. Open asks are left out. */
export const storedUpdates = (reply: AssistantMessage, after = 0): ReadonlyArray<Update> =>
  stepsOf(reply).flatMap(({ seq, text, calls }): ReadonlyArray<Update> => {
    const isNew = seq > after
    const unsettled = calls.filter(({ result }) => (result?.seq ?? Number.POSITIVE_INFINITY) > after)
    return [
      ...(isNew ? [{ type: "step" as const }] : []),
      ...(isNew && text ? [{ type: "text" as const, text }] : []),
      ...unsettled.flatMap((call) => [
        ...(!isNew && (call.asks.length > 0 || call.children.length > 0) ? [] : [{ type: "call" as const, call }]),
        ...closingUpdates(call),
      ]),
    ]
  })
