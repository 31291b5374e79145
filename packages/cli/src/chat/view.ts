// What the chat shows, as a pure fold of a session's events and its descendants'.
import * as Schema from "effect/Schema"
import { type Delta, type EventOf, type JsonObject, type Message, type SessionEvent, textOf } from "wakeline/effect"
import { describeChild, diffOf, incidentOf } from "../view/describe.ts"

/** How much of a running call's output is kept. Only its last lines are shown. */
const OUTPUT_CHARS = 4000

const HasTodos = Schema.Struct({
  todos: Schema.Array(Schema.Struct({ content: Schema.String, status: Schema.String })),
})

/** A call that has no result yet. */
export interface Call {
  readonly session: string
  readonly id: string
  readonly name: string
  readonly input: JsonObject
  readonly started: boolean
  readonly output: string
}

/** A descendant that is open. */
export interface Child {
  readonly session: string
  readonly label: string
  /** The call that it works for. */
  readonly call: Call | undefined
  readonly finishedCalls: number
  /** What has broken its usual course since its last reply, such as a retry. */
  readonly incident?: string | undefined
  /** The last that was heard of a child which is another program. */
  readonly report?: SessionEvent | undefined
}

/** How a note is coloured. */
export type Tone = "info" | "warning" | "error"

/** A part of the history. It never changes, so it is drawn once. */
export type Item =
  | { readonly kind: "message"; readonly message: Message; readonly midTurn: boolean }
  | { readonly kind: "reply" | "thinking"; readonly text: string }
  /** A call without a result was stopped. `by` is the label of the child that made it. */
  | { readonly kind: "call"; readonly call: Call; readonly result?: EventOf<"tool.finished">; readonly by?: string }
  | { readonly kind: "note"; readonly tone: Tone; readonly text: string }

/** All that the chat knows of a session. */
export interface View {
  readonly session: string
  readonly seq: number
  readonly past: ReadonlyArray<Item>
  /** The reply as far as it has streamed. */
  readonly partial: { readonly text: string; readonly thinking: string }
  readonly calls: ReadonlyArray<Call>
  readonly children: ReadonlyArray<Child>
  readonly childrenSoFar: number
  readonly inbox: ReadonlyArray<Message>
  readonly todos: typeof HasTodos.Type.todos
  readonly turn: { readonly number: number; readonly since: number; readonly requested: boolean } | undefined
  /** The last turn in which the user spoke, and what they said in it. */
  readonly spoken: { readonly turn: number; readonly texts: ReadonlyArray<string> } | undefined
  /** Why the log cannot be written, until it can again. */
  readonly storeFailure: string | undefined
}

const SILENCE: View["partial"] = { text: "", thinking: "" }

/** The view before a session's first event. */
export const emptyView = (session: string): View => ({
  session,
  seq: 0,
  past: [],
  partial: SILENCE,
  calls: [],
  children: [],
  childrenSoFar: 0,
  inbox: [],
  todos: [],
  turn: undefined,
  spoken: undefined,
  storeFailure: undefined,
})

const append = (view: View, ...items: ReadonlyArray<Item>): View =>
  items.length === 0 ? view : { ...view, past: view.past.concat(items) }

/** Adds a note to the history. */
export const withNote = (view: View, tone: Tone, text: string): View => append(view, { kind: "note", tone, text })

/** Whether the user wrote a message. */
export const isUsers = ({ sender }: Message): boolean => sender.kind === "user"

/** The view after an event. One of the root's that it has seen changes nothing. */
export const fold = (view: View, event: SessionEvent | Delta): View => {
  if (!("seq" in event)) return foldDelta(view, event)
  if (event.session !== view.session) return foldWork(foldChild(view, event), event)
  if (event.seq <= view.seq) return view
  return foldRoot(foldWork({ ...view, seq: event.seq, storeFailure: undefined }, event), event)
}

const foldDelta = (view: View, delta: Delta): View => {
  if (delta.type === "store.failed") return { ...view, storeFailure: delta.text }
  if (delta.type === "tool.progress") {
    return changeCall(view, delta, ({ output }) => ({ output: (output + delta.text).slice(-OUTPUT_CHARS) }))
  }
  if (delta.session !== view.session) return view

  const part = delta.type === "text.delta" ? "text" : "thinking"
  return { ...view, partial: { ...view.partial, [part]: view.partial[part] + delta.text } }
}

type Place = { readonly session: string; readonly call?: string | undefined }

const isAt = (place: Place, { session, id }: Call): boolean => session === place.session && id === place.call

const changeCall = (view: View, place: Place, change: (call: Call) => Partial<Call>): View => ({
  ...view,
  calls: view.calls.map((call) => (isAt(place, call) ? { ...call, ...change(call) } : call)),
})

/** Calls and children, which every agent of the tree may have. */
const foldWork = (view: View, event: SessionEvent): View => {
  const { session } = event

  switch (event.type) {
    case "model.replied": {
      const blocks = event.content.filter((block) => block.type === "call")
      const calls = blocks.map(({ id, name, input }) => ({ session, id, name, input, started: false, output: "" }))
      return { ...view, calls: [...view.calls, ...calls] }
    }
    case "tool.started":
      return changeCall(view, event, () => ({ started: true }))
    case "tool.finished":
      return finishCall(view, event)
    case "inner.started": {
      const { call: id, name, input } = event
      return { ...view, calls: [...view.calls, { session, id, name, input, started: true, output: "" }] }
    }
    case "inner.finished":
      return finishCall(view, { ...event, type: "tool.finished" }, true)

    case "step.interrupted":
    case "step.stopped":
    case "turn.ended": {
      const stopped = view.calls.filter((call) => call.session === session && session === view.session)
      const calls = view.calls.filter((call) => call.session !== session)
      return append({ ...view, calls }, ...stopped.map((call): Item => ({ kind: "call", call })))
    }

    case "child.opened":
      return openChild(view, event)
    case "child.closed":
      return {
        ...view,
        children: view.children.filter((child) => child.session !== event.child),
        calls: view.calls.filter((call) => call.session !== event.child),
      }
    default:
      return view
  }
}

const finishCall = (view: View, result: EventOf<"tool.finished">, isInner = false): View => {
  const { session, call: id, name, details } = result
  const call = view.calls.find((open) => isAt(result, open)) ?? {
    session,
    id,
    name,
    input: {},
    started: true,
    output: "",
  }
  const rest = { ...view, calls: view.calls.filter((open) => open !== call) }

  // Of a child's work, or a program's, the history keeps only what it changed.
  if (session !== view.session || isInner) {
    const by = view.children.find((child) => child.session === session)?.label
    return diffOf(result) ? append(rest, { kind: "call", call, result, by }) : rest
  }
  return Schema.is(HasTodos)(details) ? { ...rest, todos: details.todos } : append(rest, { kind: "call", call, result })
}

const openChild = (view: View, event: EventOf<"child.opened">): View => {
  if (view.children.some(({ session }) => session === event.child)) return view

  // The call that began a background child is history by the time that the child is reopened.
  const earlier = view.past.flatMap((item) => (item.kind === "call" ? [item.call] : []))
  const call = [...earlier, ...view.calls].findLast((known) => isAt(event, known))
  const childrenSoFar = view.childrenSoFar + 1
  const child = { session: event.child, label: describeChild(childrenSoFar, call?.input), call, finishedCalls: 0 }
  return { ...view, childrenSoFar, children: [...view.children, child] }
}

const foldChild = (view: View, event: SessionEvent): View => {
  const advance = (child: Child): Child => ({
    ...child,
    report: event.type === "custom" && event.name === "acp" ? event : child.report,
    finishedCalls: child.finishedCalls + Number(event.type === "tool.finished"),
    incident: event.type === "model.replied" ? undefined : (incidentOf(event) ?? child.incident),
  })
  return { ...view, children: view.children.map((child) => (child.session === event.session ? advance(child) : child)) }
}

const foldRoot = (view: View, event: SessionEvent): View => {
  switch (event.type) {
    case "message.queued":
      return { ...view, inbox: [...view.inbox, event] }
    case "message.edited":
      return { ...view, inbox: view.inbox.map((m) => (m.id === event.id ? { ...m, content: event.content } : m)) }
    case "message.dropped":
      return { ...view, inbox: view.inbox.filter(({ id }) => id !== event.id) }
    case "message.delivered":
      return deliver(view, event.id)

    case "turn.started":
      return { ...view, turn: { number: event.turn, since: event.time, requested: false } }
    case "model.requested":
      return { ...view, partial: SILENCE, turn: view.turn && { ...view.turn, requested: true } }
    case "model.replied":
      return append({ ...view, partial: SILENCE }, ...event.content.flatMap(replyItems))
    case "turn.ended":
      return endTurn(view, event)

    case "turn.resumed":
      return withIncident({ ...view, partial: SILENCE, turn: view.turn && { ...view.turn, since: event.time } }, event)
    case "model.retried":
    case "model.failed":
      return withIncident({ ...view, partial: SILENCE }, event)
    case "header.set":
      return view.turn?.requested ? withNote(view, "warning", `falling back to ${event.model.id}`) : view
    case "step.interrupted":
      return { ...view, partial: SILENCE }
    case "session.forked":
      return { ...view, children: [] }
    default:
      return withIncident(view, event)
  }
}

const withIncident = (view: View, event: SessionEvent): View => {
  const incident = incidentOf(event)
  return incident ? withNote(view, "warning", incident) : view
}

const deliver = (view: View, id: string): View => {
  const message = view.inbox.find((waiting) => waiting.id === id)
  if (message === undefined) return view

  const { number: turn = 0, requested = false } = view.turn ?? {}
  const said = view.spoken?.turn === turn ? view.spoken.texts : []
  const spoken = isUsers(message) ? { turn, texts: [...said, textOf(message.content)] } : view.spoken
  const inbox = view.inbox.filter((waiting) => waiting !== message)
  return append({ ...view, inbox, spoken }, { kind: "message", message, midTurn: requested })
}

const replyItems = (block: EventOf<"model.replied">["content"][number]): ReadonlyArray<Item> =>
  block.type !== "call" && /\S/.test(block.text)
    ? [{ kind: block.type === "text" ? "reply" : "thinking", text: block.text }]
    : []

const endTurn = (view: View, { reason, error }: EventOf<"turn.ended">): View => {
  const ended = { ...view, partial: SILENCE, todos: [], turn: undefined }
  if (reason === "completed") return ended
  if (reason === "cancelled") return withNote(ended, "warning", "cancelled")
  return withNote(ended, "error", error ?? `The turn ended: ${reason}.`)
}
