// One user's chat, for the length of a request.
import * as Effect from "effect/Effect"
import { Conversation } from "wakeline/conversation"
import type { Json, Message, OpenAsk, Runtime, Status, WakelineError } from "wakeline/effect"
import { sendIdOf, sessionIdOf } from "./ids.ts"
import type { ChatOptions } from "./options.ts"
import { type ChatMessage, ownMessage, readTranscript, type Transcript, type UserMessage } from "./transcript.ts"

/** An open ask, and whether this user may answer it. */
export type JudgedAsk = OpenAsk & { readonly mayAnswer: boolean }

/** What the session is doing, by the log through `seq`. */
export interface Activity extends Pick<Status, "state" | "seq"> {
  readonly pending: ReadonlyArray<Message>
  readonly asks: ReadonlyArray<JudgedAsk>
}

/** All that is stored of a chat. `messages` ends with those of the user's that still wait. */
export interface ChatState extends Transcript {
  readonly waiting: ReadonlySet<ChatMessage>
  readonly activity: Activity
}

/** Who is asking, and with what. */
export interface ChatRequest {
  readonly options: ChatOptions
  readonly runtime: Runtime
  readonly user: string
  readonly request: Request
}

const NO_ACTIVITY: Activity = { state: "idle", seq: 0, pending: [], asks: [] }

/** Runs a callback of the host's. What it throws is a defect, and so never shown to a browser. */
export const fromHost = <A>(callback: () => A | Promise<A>): Effect.Effect<A> => Effect.promise(async () => callback())

/** Whether more of a reply will come with no help from anyone. A message that the log lacks is still in the mail. */
export const isRunning = ({ state, pending }: Activity, { conversation }: Pick<Transcript, "conversation">): boolean =>
  state === "running" ||
  state === "paused" ||
  pending.some(({ id, kind }) => kind !== "inject" && !conversation.inbox.has(id))

/** Whether nothing is under way or waits. */
export const isAtRest = ({ state, pending, asks }: Activity): boolean =>
  state === "idle" && pending.length + asks.length === 0

/** The only way from a request to a session, so every route has the same access check. */
export class Chat {
  readonly runtime: Runtime
  readonly user: string
  readonly session: string
  private readonly options: ChatOptions

  constructor({ options, runtime, user }: ChatRequest, id: string) {
    this.options = options
    this.runtime = runtime
    this.user = user
    this.session = sessionIdOf(options.definition, user, id)
  }

  activity(): Effect.Effect<Activity, WakelineError> {
    return Effect.gen(this, function* () {
      const { status, pending, asks } = yield* this.runtime.inspect(this.session)
      const judged = yield* Effect.forEach(asks, (ask) => this.judge(ask))
      return { state: status.state, seq: status.seq, pending, asks: judged }
    }).pipe(Effect.catchTag("UnknownSession", () => Effect.succeed(NO_ACTIVITY)))
  }

  /**
   * Like `read`, but without the history where a new message needs none: nothing is open, so a fold that begins here
   * is as good as one from the start.
   */
  readForNew(message: UserMessage | undefined): Effect.Effect<ChatState, WakelineError> {
    return Effect.gen(this, function* () {
      const activity = yield* this.activity()
      const isNew =
        message !== undefined &&
        isAtRest(activity) &&
        (yield* this.runtime.result(this.session, sendIdOf(message.id), { waitMs: 0 })) === undefined
      return isNew
        ? { conversation: new Conversation(), seq: activity.seq, messages: [], waiting: new Set<never>(), activity }
        : yield* this.read()
    }).pipe(Effect.catchTag("UnknownSession", () => this.read()))
  }

  /** The activity comes first, so a message that leaves the mail meanwhile is not missed. */
  read(): Effect.Effect<ChatState, WakelineError> {
    return Effect.gen(this, function* () {
      const activity = yield* this.activity()
      const transcript = yield* readTranscript(this.runtime, this.session)

      const delivered = new Set(transcript.messages.flatMap(({ role, id }) => (role === "user" ? [id] : [])))
      const pending = [...transcript.conversation.inbox.values(), ...activity.pending].flatMap(ownMessage)
      const waiting = new Set(
        new Map(pending.filter(({ id }) => !delivered.has(id)).map((one) => [one.id, one])).values(),
      )
      return { ...transcript, messages: [...transcript.messages, ...waiting], waiting, activity }
    })
  }

  /** The options of a send that creates the chat. */
  creation(request: Request): Effect.Effect<{ definition: string; params: Json; user: string }> {
    const { user, options } = this
    const params = fromHost(() => (options.params ? options.params(user, request) : { user }))
    return Effect.map(params, (params) => ({ definition: options.definition, params, user }))
  }

  private judge(ask: OpenAsk): Effect.Effect<JudgedAsk> {
    const verdict = fromHost(() => ask.kind === "question" || this.options.mayApprove?.(ask, this.user))
    return Effect.map(verdict, (verdict) => ({ ...ask, mayAnswer: verdict === true }))
  }
}
