import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type {
  Agent,
  EventsOptions,
  InjectOptions,
  OpenAsk,
  Permissions,
  Receipt,
  Result,
  SendOptions,
  SpawnOptions,
  Status,
  SteerOptions,
} from "../api/agent.ts"
import type { AgentContext } from "../api/context.ts"
import { checkContent, checking, type MessageOptions } from "../api/message.ts"
import type { WakelineError } from "../errors.ts"
import { type Content, textOf } from "../log/content.ts"
import type { Draft, SessionEvent } from "../log/events.ts"
import { copyOf } from "../log/json.ts"
import type { Answer, Entry, Message, MessageKind } from "../log/records.ts"
import { callKey } from "../log/rows.ts"
import { drop } from "../session/inbox.ts"
import { isWorking } from "../session/moves.ts"
import { loggedActivity, statusOf } from "../session/status.ts"
import { entriesOf } from "../session/transcript.ts"
import { answerAsk, openAsks } from "./asks.ts"
import { close } from "./close.ts"
import type { Core } from "./core.ts"
import { follow } from "./follow.ts"
import { idle, isBusy } from "./rest.ts"
import { collectMail, compose, resultLater, send, unpause } from "./send.ts"

type Attempt<A> = Effect.Effect<A, WakelineError>

/** The `Agent` that users hold. Its methods are documented there. */
export class Handle implements Agent {
  readonly id: string
  readonly parent: Agent | undefined
  readonly depth: number
  readonly permissions: Permissions
  readonly #core: Core
  readonly #spawn: (parent: Core, options: SpawnOptions) => Attempt<Agent>

  constructor(
    core: Core,
    readonly ctx: AgentContext,
    spawn: (parent: Core, options: SpawnOptions) => Attempt<Agent>,
  ) {
    this.id = core.id
    this.parent = core.parent?.handle
    this.depth = core.ancestors.length
    this.permissions = core.settings.permissions
    this.#core = core
    this.#spawn = spawn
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
    return Effect.flatMap(compose(kind, content, options), (outgoing) => send(this.#core, outgoing))
  }

  result(id: string): Effect.Effect<Result> {
    return Effect.flatten(Effect.zipRight(collectMail(this.#core), resultLater(this.#core, id)))
  }

  pending(): Effect.Effect<ReadonlyArray<Message>> {
    return Effect.sync(() => copyOf(this.#core.state.inbox))
  }

  edit(id: string, content: Content): Attempt<boolean> {
    return Effect.flatMap(
      checking(() => checkContent(content)),
      (content) => this.#ifWaiting(id, { type: "message.edited", id, content }),
    )
  }

  withdraw(id: string): Attempt<boolean> {
    return this.#ifWaiting(id, drop(id, "withdrawn"))
  }

  #ifWaiting(id: string, change: Draft): Attempt<boolean> {
    const core = this.#core
    return core.whileOpen(() =>
      core.state.inbox.some((message) => message.id === id) ? Effect.as(core.log(change), true) : Effect.succeed(false),
    )
  }

  asks(): Effect.Effect<ReadonlyArray<OpenAsk>> {
    return Effect.sync(() => openAsks(this.#core))
  }

  answer(id: string, answer: Answer): Attempt<boolean> {
    return answerAsk(this.#core, id, answer)
  }

  cancel(): Attempt<void> {
    const core = this.#core
    return core.whileOpen(() => {
      const working = core.subtree.filter(
        ({ state, work, isClosed }) => !isClosed && (isWorking(state) || work.size > 0),
      )
      const commits = working.map((agent) => agent.log({ type: "cancel.requested" }))
      const hasStopped = ({ state, journal, life }: Core): boolean =>
        life === "closed" || !(state.cancelling || journal.durable.cancelling)
      return Effect.zipRight(
        Effect.all(commits),
        core.watch.until(() => working.every(hasStopped)),
      )
    })
  }

  wake(): Attempt<void> {
    const core = this.#core
    return core.whileOpen(() => {
      const commit = core.state.parked ? core.log({ type: "inbox.woken" }) : Effect.void
      unpause(core)
      return commit
    })
  }

  idle(): Effect.Effect<void> {
    return idle(this.#core)
  }

  compact(): Attempt<boolean> {
    const core = this.#core
    return core.whileOpen(() => {
      if (core.state.steps === 0) return Effect.succeed(false)
      const { seq } = core.state
      const commit = core.log({ type: "compaction.requested" })
      unpause(core)
      const done = core.watch.until(() => !core.journal.durable.compactionWanted || !isBusy(core))
      return Effect.map(Effect.zipRight(commit, done), () => (entriesOf(core.state.transcript)[0]?.seq ?? 0) > seq)
    })
  }

  close(): Effect.Effect<void> {
    return close(this.#core)
  }

  status(): Effect.Effect<Status> {
    return Effect.sync(() => {
      const { state, settings } = this.#core
      const status = statusOf(state, activityOf(this.#core))
      return state.turn?.requested ? status : { ...status, model: settings.model.id }
    })
  }

  transcript(): Effect.Effect<ReadonlyArray<Entry>> {
    return Effect.sync(() => copyOf(entriesOf(this.#core.state.transcript)))
  }

  events(options: EventsOptions = {}): Stream.Stream<SessionEvent, WakelineError> {
    return follow(this.#core.host, this.id, options, () => this.#core.life === "closed")
  }

  output(callId: string): Attempt<string | undefined> {
    const core = this.#core
    return Effect.gen(function* () {
      const event = yield* core.whileOpen(() => core.journal.find(callKey(callId)))
      if (event?.type !== "tool.finished") return undefined
      const kept = event.spill === undefined ? undefined : yield* core.host.store.blob(core.id, event.spill)
      return kept ? Buffer.from(kept).toString() : textOf(event.content)
    })
  }

  spawn(options: SpawnOptions = {}): Attempt<Agent> {
    return this.#spawn(this.#core, options)
  }

  children(): Effect.Effect<ReadonlyArray<Agent>> {
    return Effect.sync(() => [...this.#core.children].filter(({ isClosed }) => !isClosed).map(({ handle }) => handle))
  }
}

const activityOf = (core: Core): Status["state"] => {
  const { state } = core
  if (core.isClosed) return "closed"
  if (core.paused) return "paused"
  if (!isBusy(core) && openAsks(core).length > 0) return "waiting"
  return loggedActivity(state)
}
