// What the chat shows, from the conversations of a session and its descendants.
import * as Schema from "effect/Schema"
import { type CallChange, type CallResult, type Change, Conversation, type Streamed } from "wakeline/conversation"
import type { Delta, EventOf, JsonObject, Message, SessionEvent } from "wakeline/effect"
import { describeChild, diffOf } from "../view/calls.ts"
import { incidentOf } from "../view/incidents.ts"
import { timingOf } from "../view/time.ts"
import { typedText } from "./attachments.ts"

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
  | { readonly kind: "message"; readonly message: Pick<Message, "sender" | "content">; readonly midTurn: boolean }
  | { readonly kind: "reply" | "thinking" | "diff"; readonly text: string }
  /** A call without a result was stopped. `by` is the label of the child that made it. */
  | { readonly kind: "call"; readonly call: Call; readonly result?: CallResult; readonly by?: string }
  | { readonly kind: "note"; readonly tone: Tone; readonly text: string }

/** All that the chat knows of a session. */
export interface View {
  readonly session: string
  readonly seq: number
  /** By session. They change in place, so only the newest view can take an event. */
  readonly conversations: Map<string, Conversation>
  readonly past: ReadonlyArray<Item>
  /** The reply as far as it has streamed. */
  readonly partial: Streamed
  readonly calls: ReadonlyArray<Call>
  readonly children: ReadonlyArray<Child>
  readonly childrenSoFar: number
  readonly inbox: ReadonlyArray<Message>
  readonly todos: typeof HasTodos.Type.todos
  readonly turn: { readonly number: number; readonly since: number; readonly requested: boolean } | undefined
  /** The last turn in which the user spoke, and what they said in it. */
  readonly lastUserTurn: { readonly turn: number; readonly texts: ReadonlyArray<string> } | undefined
  /** Why the log cannot be written, until it can again. */
  readonly storeFailure: string | undefined
}

/** The view before a session's first event. */
export const emptyView = (session: string): View => ({
  session,
  seq: 0,
  conversations: new Map(),
  past: [],
  partial: { text: "", thinking: "" },
  calls: [],
  children: [],
  childrenSoFar: 0,
  inbox: [],
  todos: [],
  turn: undefined,
  lastUserTurn: undefined,
  storeFailure: undefined,
})

/** Adds to the history. */
export const append = (view: View, ...items: ReadonlyArray<Item>): View =>
  items.length === 0 ? view : { ...view, past: view.past.concat(items) }

/** Adds a note to the history. */
export const withNote = (view: View, tone: Tone, text: string): View => append(view, { kind: "note", tone, text })

/** Whether the user wrote a message. */
export const isFromUser = ({ sender }: Pick<Message, "sender">): boolean => sender.kind === "user"

/** The view after an event. One of the root's that it has seen changes nothing. */
export const fold = (view: View, event: SessionEvent | Delta): View => {
  if (event.type === "store.failed") return { ...view, storeFailure: event.text }
  const { session } = event
  const isRoot = session === view.session
  if (isRoot && "seq" in event && event.seq <= view.seq) return view

  const conversation = view.conversations.get(session) ?? new Conversation()
  view.conversations.set(session, conversation)
  const changed = conversation.push(event).reduce((next, change) => foldChange(next, session, change), view)
  const next = "seq" in event ? (isRoot ? foldRoot : foldChild)(foldTree(changed, event), event) : changed
  if (!isRoot) return next

  const logged = "seq" in event && { seq: event.seq, storeFailure: undefined }
  return { ...next, ...logged, partial: conversation.streamed, inbox: [...conversation.inbox.values()] }
}

const foldChange = (view: View, session: string, change: Change): View => {
  if ("call" in change) return foldCall(view, session, change)
  if (session !== view.session) return view

  if (change.type === "text.settled") {
    const parts = change.parts.filter(({ text }) => /\S/.test(text))
    return append(view, ...parts.map(({ type, text }): Item => ({ kind: type === "text" ? "reply" : type, text })))
  }
  if (change.type !== "message.added" || change.message.role === "assistant") return view

  const message = { sender: change.message.sender, content: change.message.parts }
  const { number: turn = 0, requested = false } = view.turn ?? {}
  const said = view.lastUserTurn?.turn === turn ? view.lastUserTurn.texts : []
  const lastUserTurn = isFromUser(message) ? { turn, texts: [...said, typedText(message.content)] } : view.lastUserTurn
  return append({ ...view, lastUserTurn }, { kind: "message", message, midTurn: requested })
}

const foldCall = (view: View, session: string, change: CallChange): View => {
  const { id, name, input, started, state, result } = change.call
  const known = view.calls.find((call) => call.session === session && call.id === id)
  const output = change.type === "call.progressed" ? change.output : (known?.output ?? "")
  const call = { session, id, name, input, started, output }
  if (state === "open") {
    return { ...view, calls: known ? view.calls.map((old) => (old === known ? call : old)) : [...view.calls, call] }
  }

  const rest = { ...view, calls: view.calls.filter((open) => open !== known) }
  // Of a child's work, or a program's, the history keeps only what it changed.
  if (session !== view.session || (result && change.outer !== undefined)) {
    const by = view.children.find((child) => child.session === session)?.label
    return result && diffOf(result) ? append(rest, { kind: "call", call, result, by }) : rest
  }
  const details = result?.details
  return Schema.is(HasTodos)(details) ? { ...rest, todos: details.todos } : append(rest, { kind: "call", call, result })
}

/** Every agent of the tree may have children. */
const foldTree = (view: View, event: SessionEvent): View => {
  if (event.type === "child.opened") return openChild(view, event)
  if (event.type !== "child.closed") return view

  view.conversations.delete(event.child)
  const isOther = ({ session }: Call | Child): boolean => session !== event.child
  return { ...view, children: view.children.filter(isOther), calls: view.calls.filter(isOther) }
}

const openChild = (view: View, event: EventOf<"child.opened">): View => {
  if (view.children.some(({ session }) => session === event.child)) return view

  // The call that began a background child is history by the time that the child is reopened.
  const earlier = view.past.flatMap((item) => (item.kind === "call" ? [item.call] : []))
  const call = [...earlier, ...view.calls].findLast(({ session, id }) => session === event.session && id === event.call)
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
    case "turn.started":
      return { ...view, turn: { number: event.turn, since: event.time, requested: false } }
    case "model.requested":
      return { ...view, turn: view.turn && { ...view.turn, requested: true } }
    case "turn.ended":
      return endTurn(view, event)

    case "turn.resumed":
      return withIncident({ ...view, turn: view.turn && { ...view.turn, since: event.time } }, event)
    case "header.set":
      return view.turn?.requested ? withNote(view, "warning", `falling back to ${event.model.id}`) : view
    case "session.forked":
      return { ...view, children: [] }
    default: {
      const timing = timingOf(event)
      return timing ? withNote(view, "info", `◷ ${timing}`) : withIncident(view, event)
    }
  }
}

const withIncident = (view: View, event: SessionEvent): View => {
  const incident = incidentOf(event)
  return incident ? withNote(view, "warning", incident) : view
}

const endTurn = (view: View, { reason, error }: EventOf<"turn.ended">): View => {
  const ended = { ...view, todos: [], turn: undefined }
  if (reason === "completed") return ended
  if (reason === "cancelled") return withNote(ended, "warning", "cancelled")
  return withNote(ended, "error", error ?? `The turn ended: ${reason}.`)
}
