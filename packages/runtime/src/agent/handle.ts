import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type {
  Agent,
  AnswerOptions,
  EventsOptions,
  InjectOptions,
  Permissions,
  Receipt,
  Result,
  ScheduleOptions,
  SendOptions,
  SpawnOptions,
  SteerOptions,
} from "../api/agent.ts"
import type { AgentContext } from "../api/context.ts"
import { checkContent, compose, type MessageOptions } from "../api/message.ts"
import { checking } from "../check.ts"
import type { Attempt, WakelineError } from "../errors.ts"
import { type Content, textOf } from "../log/content.ts"
import type { SessionEvent } from "../log/events.ts"
import { copyOf } from "../log/json.ts"
import type { Answer, Entry, Message, MessageKind, Schedule } from "../log/records.ts"
import { backgroundKey, callKey } from "../log/rows.ts"
import { loggedActivity, type OpenAsk, type Status, statusOf } from "../session/status.ts"
import { entriesOf } from "../session/transcript.ts"
import { waitingFor } from "../task/waiting.ts"
import { answerAsk, listAsks } from "./asks.ts"
import { stageCancel } from "./cancel.ts"
import { makeContext } from "./context.ts"
import { follow } from "./follow.ts"
import { idle, isBusy } from "./idle.ts"
import { collectMail, edit, inOrder, resultLater, send, withdraw } from "./inbox.ts"
import { unpause } from "./lifecycle.ts"
import type { LiveAgent } from "./live-agent.ts"
import { removeSchedule, setSchedule } from "./schedules.ts"

type Spawn = (parent: LiveAgent, options: SpawnOptions) => Attempt<Agent>

/** The `Agent` that users hold. Its methods are documented there. The Promise API wraps each public one. */
export class Handle implements Agent {
  readonly id: string
  readonly parent: Agent | undefined
  readonly depth: number
  readonly permissions: Permissions
  readonly ctx: AgentContext
  readonly #agent: LiveAgent
  readonly #spawn: Spawn

  constructor(agent: LiveAgent, spawn: Spawn) {
    this.id = agent.id
    this.parent = agent.parent?.handle
    this.depth = agent.ancestors.length
    this.permissions = agent.settings.permissions
    this.ctx = makeContext(agent)
    this.#agent = agent
    this.#spawn = spawn
  }

  /** What is behind the handle that a tool or an extension was given. */
  static live(handle: Agent): LiveAgent {
    return (handle as Handle).#agent
  }

  // biome-ignore lint/suspicious/noExplicitAny: the overloads of Agent give the output its type
  followup(content: Content, options?: SendOptions): Attempt<Receipt<any>> {
    return this.#send("followup", content, options)
  }

  steer(content: Content, options?: SteerOptions): Attempt<Receipt> {
    return this.#send("steer", content, options)
  }

  inject(content: Content, options?: InjectOptions): Attempt<Receipt> {
    return this.#send("inject", content, options)
  }

  #send(kind: MessageKind, content: Content, options: MessageOptions | undefined): Attempt<Receipt> {
    return Effect.flatMap(compose(kind, content, options), (outgoing) => send(this.#agent, outgoing))
  }

  result(id: string): Effect.Effect<Result> {
    return Effect.flatten(Effect.zipRight(collectMail(this.#agent), resultLater(this.#agent, id)))
  }

  pending(): Effect.Effect<ReadonlyArray<Message>> {
    return Effect.sync(() => copyOf(this.#agent.state.inbox))
  }

  edit(id: string, content: Content): Attempt<boolean> {
    return Effect.flatMap(
      checking(() => checkContent(content)),
      (content) => edit(this.#agent, id, content),
    )
  }

  withdraw(id: string): Attempt<boolean> {
    return withdraw(this.#agent, id)
  }

  schedule(options: ScheduleOptions): Attempt<Schedule> {
    return setSchedule(this.#agent, options)
  }

  schedules(): Effect.Effect<ReadonlyArray<Schedule>> {
    return Effect.sync(() => copyOf(this.#agent.state.schedules))
  }

  unschedule(key: string): Attempt<boolean> {
    return removeSchedule(this.#agent, key)
  }

  asks(): Effect.Effect<ReadonlyArray<OpenAsk>> {
    return listAsks(this.#agent)
  }

  answer(id: string, answer: Answer, options?: AnswerOptions): Attempt<boolean> {
    return answerAsk(this.#agent, id, answer, options)
  }

  cancel(): Attempt<void> {
    return inOrder(this.#agent, () => Effect.succeed(stageCancel(this.#agent)))
  }

  wake(): Attempt<void> {
    const agent = this.#agent
    return agent.whileOpen(() => {
      const commit = agent.state.parked ? agent.log({ type: "inbox.woken" }) : Effect.void
      unpause(agent)
      return commit
    })
  }

  idle(): Effect.Effect<void> {
    return waitingFor(this.#agent.task, "idle", idle(this.#agent))
  }

  compact(): Attempt<boolean> {
    const agent = this.#agent
    return agent.whileOpen(() => {
      if (agent.state.steps === 0) return Effect.succeed(false)
      const { seq } = agent.state
      const commit = agent.log({ type: "compaction.requested" })
      unpause(agent)
      const isOver = (): boolean =>
        !agent.journal.durable.compactionWanted ||
        (!isBusy(agent) && (agent.isClosed || agent.state === agent.journal.durable))
      const done = waitingFor(agent.task, "compact", agent.task.watch.until(isOver))
      return Effect.map(Effect.zipRight(commit, done), () => (entriesOf(agent.state.transcript)[0]?.seq ?? 0) > seq)
    })
  }

  close(): Effect.Effect<void> {
    return this.#agent.close()
  }

  status(): Effect.Effect<Status> {
    return Effect.map(listAsks(this.#agent), (asks) => {
      const { state, settings } = this.#agent
      const status = statusOf(state, stateOf(this.#agent, asks))
      return state.turn?.requested ? status : { ...status, model: settings.model.id }
    })
  }

  transcript(): Effect.Effect<ReadonlyArray<Entry>> {
    return Effect.sync(() => copyOf(entriesOf(this.#agent.state.transcript)))
  }

  events(options: EventsOptions = {}): Stream.Stream<SessionEvent, WakelineError> {
    return follow(this.#agent.host, this.id, options, () => this.#agent.task.hasEnded)
  }

  output(callId: string): Attempt<string | undefined> {
    const agent = this.#agent
    return Effect.gen(function* () {
      const find = (key: string) => agent.whileOpen(() => agent.journal.find(key))
      const event = (yield* find(backgroundKey(callId))) ?? (yield* find(callKey(callId)))
      if (event?.type !== "tool.finished" && event?.type !== "background.finished") return undefined
      const kept = event.spill === undefined ? undefined : yield* agent.host.store.blob(agent.id, event.spill)
      return kept ? Buffer.from(kept).toString() : textOf(event.content)
    })
  }

  spawn(options: SpawnOptions = {}): Attempt<Agent> {
    return this.#spawn(this.#agent, options)
  }

  children(): Effect.Effect<ReadonlyArray<Agent>> {
    return Effect.sync(() => [...this.#agent.children].filter(({ isClosed }) => !isClosed).map(({ handle }) => handle))
  }
}

const stateOf = (agent: LiveAgent, asks: ReadonlyArray<OpenAsk>): Status["state"] => {
  if (agent.isClosed) return "closed"
  if (agent.lifecycle.flags.paused) return "paused"
  return !isBusy(agent) && (asks.length > 0 || agent.task.activity === "waiting")
    ? "waiting"
    : loggedActivity(agent.state)
}
