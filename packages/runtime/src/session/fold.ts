// The one fold. Live runs, recovery, forks and replay all get their state from here.
import { isDeepStrictEqual } from "node:util"
import * as HashMap from "effect/HashMap"
import { compacted } from "../context/compaction.ts"
import { type Block, textOf, toBlocks } from "../log/content.ts"
import type { EventOf, SessionEvent } from "../log/events.ts"
import type { Entry, Header, Message, Usage } from "../log/records.ts"
import { callsOf, closeCalls, isRunning, updateCalls } from "./calls.ts"
import { wakes } from "./inbox.ts"
import { remember } from "./memory.ts"
import { repaired } from "./repair.ts"
import { newTurn, ready, type State, turnWith } from "./state.ts"
import { append, entriesOf, framed, newEpoch } from "./transcript.ts"
import { addUsage, noUsage, totalTokens } from "./usage.ts"

const TITLE_LENGTH = 100

export const fold = (before: State, event: SessionEvent): State => {
  const state = { ...before, seq: event.seq }

  switch (event.type) {
    case "session.created":
      return { ...state, parent: event.parent ?? null }
    case "session.defined":
      return { ...state, definition: event.definition, params: event.params }
    case "session.forked":
      return { ...state, parent: null }
    case "limits.set":
      return { ...state, limits: event.limits }
    case "header.set":
      return setHeader(state, event)
    case "transcript.seeded":
      return rewrite(
        state,
        event.entries.map((entry) => ({ ...entry, seq: event.seq })),
      )

    case "message.queued":
      return queue(state, event)
    case "message.edited":
      return { ...state, inbox: state.inbox.map((m) => (m.id === event.id ? { ...m, content: event.content } : m)) }
    case "message.dropped":
      return { ...state, inbox: state.inbox.filter(({ id }) => id !== event.id) }
    case "message.delivered":
      return deliver(state, event)
    case "cancel.requested":
      return {
        ...state,
        parked: true,
        compactionWanted: false,
        cancelling: !!state.turn || state.phase.kind !== "ready",
      }
    case "inbox.woken":
      return { ...state, parked: false }

    case "turn.started":
      return { ...state, turns: event.turn, turn: newTurn(event.seq), spent: noUsage, summaries: 0 }
    case "turn.nudged":
      return nudge(state, event)
    case "turn.resumed":
      return state.phase.kind === "calling"
        ? updateCalls(state, isRunning, { status: "lost" })
        : { ...state, phase: ready, cancelling: state.cancelling && !!state.turn }
    case "turn.ended":
      return endTurn(closeCalls(state), event)
    case "step.interrupted":
      return { ...closeCalls(state), phase: ready, cancelling: state.cancelling && !!state.turn }
    case "step.stopped":
      return { ...closeCalls(state), phase: { kind: "stopped", ending: { reason: event.reason, error: event.error } } }
    case "context.projected":
      return project(state, event)

    case "model.requested":
      return request(closeCalls(state), event)
    case "model.replied":
      return reply(spend(closeCalls(state), event.usage), event)
    case "model.failed":
      return fail(spend(closeCalls(state), event.usage ?? noUsage), event)
    case "output.rejected":
      return state.phase.kind === "answered" ? { ...state, phase: { ...state.phase, problem: event.problem } } : state
    case "request.repaired":
      return { ...rewrite(state, repaired(event.removed, entriesOf(closeCalls(state).transcript))), phase: ready }

    case "ask.opened":
      return updateCalls(state, ({ block }) => block.id === event.call, { ask: payload(event), answer: undefined })
    case "ask.answered":
      return answer(state, event)
    case "tool.started":
      return updateCalls(state, ({ block }) => block.id === event.call, { status: "running" })
    case "tool.finished": {
      const result = { content: event.content, isError: event.isError }
      return updateCalls(state, ({ block }) => block.id === event.call, { status: "done", result })
    }

    case "compaction.requested":
      return { ...state, compactionWanted: true }
    case "compaction.started":
      return summarize(closeCalls(state), event)
    case "compaction.finished":
      return compact(spend(closeCalls(state), event.usage), event)

    case "child.spent":
      return { ...state, spent: addUsage(state.spent, event.usage), treeUsage: addUsage(state.treeUsage, event.usage) }
    case "memory.set":
      return setMemory(state, event)
    case "model.retried":
    case "child.opened":
    case "child.closed":
    case "custom":
      return state
  }
}

const payload = <E extends SessionEvent>({ session: _session, seq: _seq, time: _time, type: _type, ...fields }: E) =>
  fields

const rewrite = (state: State, entries: ReadonlyArray<Entry>): State => ({
  ...state,
  transcript: newEpoch(state.header, entries),
})

/** Adds to the user's side of the transcript, which never comes between a call and its result. */
const say = (before: State, source: (Entry & { role: "user" })["source"], content: ReadonlyArray<Block>): State => {
  const state = closeCalls(before)
  return {
    ...state,
    phase: state.phase.kind === "answered" && source !== "context" ? ready : state.phase,
    transcript: append(state.transcript, { role: "user", seq: state.seq, source, content }),
  }
}

const spend = (state: State, usage: Usage): State => ({
  ...state,
  spent: addUsage(state.spent, usage),
  ownUsage: addUsage(state.ownUsage, usage),
  treeUsage: addUsage(state.treeUsage, usage),
})

const setHeader = (state: State, event: EventOf<"header.set">): State => {
  const header: Header = payload(event)
  const sameModel = isDeepStrictEqual(header.model, state.header.model)
  return {
    ...rewrite({ ...state, header }, entriesOf(state.transcript)),
    learnedWindow: sameModel ? state.learnedWindow : undefined,
    // A fallback model gets the request that the first one failed.
    phase: state.phase.kind === "failed" ? ready : state.phase,
  }
}

const queue = (state: State, event: EventOf<"message.queued">): State => {
  const message: Message = payload(event)
  // A steer that names its turn cannot start one, so it has no reason to unpark the inbox.
  const unparks = wakes(message) && message.turn === undefined
  return {
    ...state,
    inbox: [...state.inbox, message],
    parked: state.parked && !unparks,
    title: state.title || (unparks ? titleOf(message) : ""),
  }
}

const titleOf = ({ content }: Message): string =>
  textOf(content)
    .trimStart()
    .slice(0, TITLE_LENGTH)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .toWellFormed()

const deliver = (state: State, { id, frame }: EventOf<"message.delivered">): State => {
  const message = state.inbox.find((waiting) => waiting.id === id)
  if (message === undefined) return state

  const said = say(state, message.kind, frame ? framed(frame, message.content) : message.content)
  return {
    ...said,
    inbox: state.inbox.filter((waiting) => waiting !== message),
    turn: turnWith(said, (turn) => ({
      messages: [...turn.messages, id],
      output: message.output ?? turn.output,
      ...(wakes(message) && { repeats: 0, nudges: 0, continuing: false }),
    })),
  }
}

const nudge = (state: State, { cause, text }: EventOf<"turn.nudged">): State => ({
  ...say(state, cause === "brief" ? cause : "nudge", framed({ tag: "notice", from: "runtime" }, toBlocks(text))),
  turn: turnWith(state, ({ nudges }) =>
    cause === "brief" ? {} : { nudges: nudges + 1, continuing: cause === "truncated" },
  ),
})

const project = (state: State, { name, text }: EventOf<"context.projected">): State => ({
  ...say(state, "context", framed({ tag: "context", from: name }, toBlocks(text || "(This no longer applies.)"))),
  contexts: HashMap.set(state.contexts, name, text),
})

const request = (state: State, { digest }: EventOf<"model.requested">): State => ({
  ...state,
  phase: { kind: "asking" },
  requested: true,
  transcript: { ...state.transcript, digest, unsent: 0 },
  turn: turnWith(state, () => ({ requested: true })),
})

const reply = (state: State, { seq, stop, usage, explanation, ...event }: EventOf<"model.replied">): State => {
  const content = stop === "refusal" ? [] : event.content
  const calls = content.flatMap((block) => (block.type === "call" ? [{ block, status: "waiting" as const }] : []))
  const transcript = append(state.transcript, { role: "assistant", seq, content })
  const text = textOf(content)

  return {
    ...state,
    phase: calls.length > 0 ? { kind: "calling", calls } : { kind: "answered", stop, problem: explanation },
    steps: state.steps + 1,
    summaries: 0,
    justCompacted: false,
    compactionWanted: state.compactionWanted || stop === "window",
    transcript: totalTokens(usage) > usage.outputTokens ? { ...transcript, tokens: totalTokens(usage) } : transcript,
    turn: turnWith(state, (turn) => ({
      steps: turn.steps + 1,
      text: turn.continuing ? turn.text + text : calls.length > 0 && text.trim() === "" ? turn.text : text,
      continuing: false,
      ...(calls.length > 0 ? { nudges: 0 } : { repeats: 0 }),
    })),
  }
}

/** A turn can do without a summary that was only asked for. If it does need room, it asks for its own. */
const isOptional = ({ phase, compactionWanted }: State): boolean => phase.kind === "summarizing" && compactionWanted

const fail = (state: State, { kind, error, window }: EventOf<"model.failed">): State => ({
  ...state,
  phase: state.turn && !isOptional(state) ? { kind: "failed", failure: kind, error } : ready,
  cancelling: state.cancelling && !!state.turn,
  learnedWindow: window ?? state.learnedWindow,
  ...(state.phase.kind === "summarizing" && { summaries: state.summaries + 1, compactionWanted: false }),
})

const summarize = (state: State, { keep }: EventOf<"compaction.started">): State => ({
  ...state,
  phase: { kind: "summarizing", keep },
  turn: turnWith(state, () => ({ requested: true })),
})

const compact = (state: State, { summary }: EventOf<"compaction.finished">): State => ({
  ...rewrite(state, compacted(state, summary)),
  phase: ready,
  cancelling: state.cancelling && !!state.turn,
  contexts: HashMap.empty(),
  compactionWanted: false,
  summaries: state.summaries + 1,
  justCompacted: true,
})

const answer = (state: State, event: EventOf<"ask.answered">): State => {
  const ask = callsOf(state).find((call) => call.ask?.id === event.id)?.ask
  const granted = ask?.kind === "approval" && event.answer === "session"
  return {
    ...updateCalls(state, (call) => call.ask?.id === event.id, { answer: event.answer }),
    grants: granted ? [...state.grants, ask.tool] : state.grants,
  }
}

const setMemory = (state: State, { space, key, value, until }: EventOf<"memory.set">): State => ({
  ...state,
  memory: remember(state.memory, space, key, value),
  turn: turnWith(state, ({ memories }) => {
    const others = memories.filter((held) => held[0] !== space || held[1] !== key)
    return { memories: until === "turn" ? [...others, [space, key]] : others }
  }),
})

const endTurn = (state: State, { reason }: EventOf<"turn.ended">): State => ({
  ...state,
  turn: undefined,
  phase: ready,
  cancelling: false,
  parked: state.parked || reason === "failed",
  summaries: 0,
  memory: (state.turn?.memories ?? []).reduce(
    (all, [space, key]) => remember(all, space, key, undefined),
    state.memory,
  ),
})
