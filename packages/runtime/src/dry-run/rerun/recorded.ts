// A recording as `rerun` uses it: what people said and when, and what came of each call.

import * as Effect from "effect/Effect"
import type { Result } from "../../api/agent.ts"
import type { WakelineError } from "../../errors.ts"
import type { CallBlock, Json, JsonObject } from "../../log/content.ts"
import type { EventOf, SessionEvent } from "../../log/events.ts"
import { isJsonObject } from "../../log/json.ts"
import { readAllEvents, requireSession } from "../../log/read.ts"
import type { Ask, Header, Message } from "../../log/records.ts"
import { IN_MEMORY } from "../../log/sqlite/connection.ts"
import { sqliteStore } from "../../log/sqlite/store.ts"
import type { SessionInfo } from "../../log/store.ts"
import { innerBlock } from "../../session/calls.ts"
import { type Checkpoint, initialState } from "../../session/state.ts"
import { addUsage, noUsage } from "../../session/usage.ts"
import { importSession } from "../../transfer/import.ts"

/** What an agent did from one message of a person's up to the next. */
export interface Side {
  /** That of its last turn, with the usage of all. */
  readonly result: Result
  readonly calls: ReadonlyArray<{ readonly name: string; readonly input: JsonObject }>
}

/** A turn that a person or the host began, and the turns that background work then caused. */
export interface Exchange {
  /** Each with the number of the exchange's replies that came before it. */
  readonly messages: Array<{ readonly message: Message; readonly after: number }>
  readonly events: Array<SessionEvent>
}

/** A call of any session of the tree. It has a result only if it ran. */
export interface RecordedCall {
  readonly block: CallBlock
  readonly exchange: number
  readonly asks: Array<{ readonly ask: Ask; answer?: EventOf<"ask.answered"> }>
  readonly waits: Array<Checkpoint>
  started?: "foreground" | "background"
  result?: EventOf<"tool.finished" | "background.finished" | "inner.finished">
}

/** A root session as `rerun` needs it. */
export interface Recorded extends Pick<SessionInfo, "id" | "definition" | "params" | "user"> {
  /** The root's first. */
  readonly header: Header
  readonly exchanges: ReadonlyArray<Exchange>
  /** By `keyOf`, oldest first. */
  readonly calls: ReadonlyMap<string, ReadonlyArray<RecordedCall>>
}

const sortKeys = (_key: string, value: Json): Json =>
  isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

/** The same for calls with the same name and arguments, whatever the order of their keys. */
export const keyOf = ({ name, input }: Side["calls"][number]): string => JSON.stringify([name, input], sortKeys)

/** Sums up the events of one exchange. */
export const sideOf = (events: ReadonlyArray<SessionEvent>): Side => {
  const ends = events.filter((event) => event.type === "turn.ended")
  const isOver = events.findLast(({ type }) => type === "turn.started" || type === "turn.ended")?.type === "turn.ended"
  const { reason = "closed", text = "", turn = 0, output, error } = (isOver ? ends.at(-1) : undefined) ?? {}
  const usage = ends.map(({ usage }) => usage).reduce(addUsage, noUsage)
  return {
    result: {
      reason,
      text,
      turn,
      usage,
      ...(output !== undefined && { output }),
      ...(error !== undefined && { error }),
    },
    calls: events
      .flatMap((event) => (event.type === "model.replied" ? event.content : []))
      .flatMap((block) => (block.type === "call" ? [{ name: block.name, input: block.input }] : [])),
  }
}

/** Whether a person or the host sent it, and not an agent or an extension. */
export const isFromOutside = ({ sender }: Message): boolean => sender.kind === "user" || sender.kind === "host"

/** Messages count where they were delivered and as they read then, so a withdrawn one is left out. */
const exchangesOf = (log: ReadonlyArray<SessionEvent>): ReadonlyArray<Exchange> => {
  const inbox = new Map<string, Message>()
  const turns: Array<Exchange> = []
  let replies = 0
  for (const event of log) {
    if (event.type === "turn.started") {
      turns.push({ messages: [], events: [] })
      replies = 0
    }
    turns.at(-1)?.events.push(event)
    if (event.type === "model.replied") replies += 1
    if (event.type === "message.queued") {
      const { id, kind, content, sender, output } = event
      inbox.set(id, { id, kind, content, sender, ...(output && { output }) })
    }
    const message = "id" in event ? inbox.get(event.id) : undefined
    if (message && event.type === "message.edited") inbox.set(message.id, { ...message, content: event.content })
    if (message && event.type === "message.delivered") turns.at(-1)?.messages.push({ message, after: replies })
  }

  const exchanges: Array<Exchange> = []
  for (const turn of turns) {
    const last = exchanges.at(-1)
    if (
      last === undefined ||
      turn.messages.some(({ message, after }) => after === 0 && message.kind !== "inject" && isFromOutside(message))
    ) {
      exchanges.push(turn)
    } else {
      const before = last.events.filter(({ type }) => type === "model.replied").length
      last.messages.push(...turn.messages.map(({ message, after }) => ({ message, after: after + before })))
      for (const event of turn.events) last.events.push(event)
    }
  }
  return exchanges
}

const callsIn = (
  log: ReadonlyArray<SessionEvent>,
  exchangeAt: (event: SessionEvent) => number,
): ReadonlyArray<RecordedCall> => {
  const calls = new Map<string, RecordedCall>()
  const asks = new Map<string, RecordedCall["asks"][number]>()
  const add = (block: CallBlock, event: SessionEvent): void =>
    void calls.set(block.id, { block, exchange: exchangeAt(event), asks: [], waits: [] })

  for (const event of log) {
    if (event.type === "model.replied") for (const block of event.content) if (block.type === "call") add(block, event)
    if (event.type === "inner.started") add(innerBlock(event), event)
    if (event.type === "ask.answered") Object.assign(asks.get(event.id) ?? {}, { answer: event })

    const call = "call" in event ? calls.get(event.call ?? "") : undefined
    if (call === undefined) continue
    switch (event.type) {
      case "ask.opened": {
        const asked = { ask: event }
        asks.set(event.id, asked)
        call.asks.push(asked)
        break
      }
      case "wait.ended":
        call.waits.push({ name: event.name, kind: "wait", ended: event.seq, value: event.value })
        break
      case "tool.started":
      case "inner.started":
        call.started = "foreground"
        break
      case "background.started":
        call.started = "background"
        break
      case "tool.finished":
      case "inner.finished":
      case "background.finished":
        if (call.started && (call.started === "background") === (event.type === "background.finished"))
          call.result = event
    }
  }
  return [...calls.values()]
}

/** Reads an export. It is refused for what an import refuses it. */
export const readRecorded = (recording: string | Uint8Array): Effect.Effect<Recorded, WakelineError> =>
  Effect.gen(function* () {
    const store = yield* sqliteStore({ path: IN_MEMORY })
    const id = yield* importSession(store, recording)
    const { definition, params, user } = yield* requireSession(store, id)
    const root = yield* readAllEvents(store, id)
    const exchanges = exchangesOf(root)
    const exchangeAt = ({ session, seq, time }: SessionEvent): number =>
      exchanges.findLastIndex(
        ({ events: [first] }) => first && (session === id ? first.seq <= seq : first.time <= time),
      )

    const calls = new Map<string, Array<RecordedCall>>()
    for (const session of (yield* store.sessions({ root: id })).toSorted((a, b) => a.created - b.created)) {
      for (const call of callsIn(session.id === id ? root : yield* readAllEvents(store, session.id), exchangeAt)) {
        const same = calls.get(keyOf(call.block))
        if (same) same.push(call)
        else calls.set(keyOf(call.block), [call])
      }
    }
    const header = root.find((event) => event.type === "header.set") ?? initialState.header
    return { id, definition, params, user, header, exchanges, calls }
  }).pipe(Effect.scoped)
