// The way into the inbox, for this process's sends and for other processes' mail.
import * as Effect from "effect/Effect"
import type { Receipt, Result } from "../api/agent.ts"
import { checking, MAX_INBOX, type MessageOptions, toMessage } from "../api/message.ts"
import { compile, type Validator } from "../api/schema.ts"
import { InboxFull, type InvalidInput, type WakelineError } from "../errors.ts"
import type { Content, Json } from "../log/content.ts"
import type { Message, MessageKind } from "../log/records.ts"
import { messageKey } from "../log/rows.ts"
import { STORE_RETRY_MS } from "../log/store.ts"
import type { Commit } from "../log/writer.ts"
import { admit, wakes } from "../session/inbox.ts"
import type { State } from "../session/state.ts"
import type { Core } from "./core.ts"
import { resultWithoutTurn, storedResult } from "./receipts.ts"

export interface Outgoing {
  readonly message: Message
  readonly validator: Validator<unknown> | undefined
  /** Whether the sender chose the id, so that the message may be a repeat. */
  readonly named: boolean
}

export const compose = (
  kind: MessageKind,
  content: Content,
  options: MessageOptions = {},
): Effect.Effect<Outgoing, InvalidInput> =>
  checking(() => {
    const validator = options.output === undefined ? undefined : compile(options.output, "The output")
    return {
      message: toMessage(kind, content, options, validator?.jsonSchema),
      validator,
      named: options.id !== undefined,
    }
  })

/** A receipt whose typed result has been through the sender's schema, with its defaults and transforms. */
export const receipt = (
  { message, validator }: Outgoing,
  outcome: Receipt["outcome"],
  result: Effect.Effect<Result>,
): Receipt => ({
  id: message.id,
  outcome,
  result: () =>
    Effect.flatMap(result, (ended) =>
      validator === undefined || ended.reason !== "completed"
        ? Effect.succeed(ended)
        : Effect.match(validator.validate(ended.output), {
            onSuccess: (output): Result => ({ ...ended, output: output as Json }),
            onFailure: (problem): Result => ({
              ...ended,
              output: undefined,
              reason: "failed",
              error: `The answer does not fit the output schema: ${problem}`,
            }),
          }),
    ),
})

export const send = (core: Core, outgoing: Outgoing): Effect.Effect<Receipt, WakelineError> => {
  const { message, validator, named } = outgoing

  const enqueue = core.whileOpen(() => {
    const { outcome, events } = admit(core.state, message)
    if (core.state.inbox.length >= MAX_INBOX && events.length === 1) {
      return new InboxFull({ session: core.id, limit: MAX_INBOX })
    }

    const result = core.receipts.expect(message.id, validator)
    const commit = core.log(...events)
    if (unpauses(message, outcome)) unpause(core)
    const forget = Effect.sync(() => core.receipts.forget(message.id))
    return Effect.succeed(
      Effect.as(
        Effect.tapError(commit, () => forget),
        receipt(outgoing, outcome, result),
      ),
    )
  })
  const repeat = Effect.map(resultLater(core, message.id), (result) => receipt(outgoing, "duplicate", result))

  // Only the checks and the append take turns, so that many sends share one commit. Mail came first, so it goes first.
  const admitted = core
    .whileOpen(() => stageMail(core))
    .pipe(
      Effect.flatMap(() => (named ? isLogged(core, message.id) : Effect.succeed(false))),
      Effect.flatMap((logged) => (logged ? Effect.succeed(repeat) : enqueue)),
    )
  return Effect.flatten(core.sends.pass<Effect.Effect<Receipt, WakelineError>, WakelineError>(admitted))
}

/**
 * Whether a message with this id is committed. One that is on its way is waited for, as it may yet be rolled back. One
 * that only the store has shows that this agent is behind its log, and then the next write closes it.
 */
const isLogged = (core: Core, id: string): Effect.Effect<boolean, WakelineError> =>
  Effect.flatMap(core.journal.find(messageKey(id)), (queued) =>
    queued === undefined || queued.seq <= core.journal.durable.seq
      ? Effect.succeed(queued !== undefined)
      : core.writer.confirm().pipe(
          Effect.catchTag("StoreError", () => Effect.sleep(STORE_RETRY_MS)),
          Effect.zipRight(core.whileOpen(() => isLogged(core, id))),
        ),
  )

const unpauses = (message: Message, outcome: Receipt["outcome"]): boolean =>
  wakes(message) && outcome !== "declined" && message.unpark !== false

export const unpause = (core: Core): void => {
  if (!core.paused) return
  for (const agent of core.subtree) {
    agent.paused = false
    agent.changed()
  }
}

const isOpenIn = (state: State, id: string): boolean =>
  state.inbox.some((message) => message.id === id) || state.turn?.messages.includes(id) === true

/** Finds out now where a result will come from, so that waiting for it needs no store. */
export const resultLater = (core: Core, id: string): Effect.Effect<Effect.Effect<Result>> =>
  Effect.suspend(() => {
    if (core.life !== "closed" && (isOpenIn(core.state, id) || isOpenIn(core.journal.durable, id))) {
      return Effect.succeed(core.receipts.expect(id))
    }
    const unknown = resultWithoutTurn("failed", `Session "${core.id}" has no message "${id}".`)
    return Effect.match(storedResult(core.host.store, core.id, id), {
      onSuccess: (stored) => Effect.succeed(stored === "open" ? resultWithoutTurn("closed") : (stored ?? unknown)),
      onFailure: ({ message }) => Effect.succeed(resultWithoutTurn("closed", message)),
    })
  })

/** Mail that was waiting when a paused agent opened is part of what the pause holds back. */
const takeIn = (core: Core, message: Message): Commit => {
  const { outcome, events } = admit(core.state, message)
  const commit = core.log(...events)
  if (core.life !== "opening" && unpauses(message, outcome)) unpause(core)
  return commit
}

/** Appends the mail that the log lacks, and gives all that is waiting. It must run in the turnstile. */
const stageMail = Effect.fnUntraced(function* (
  core: Core,
): Effect.fn.Return<{ ids: Array<string>; commits: Array<Commit> }, WakelineError> {
  const mail = yield* core.host.store.mail(core.id)
  if (mail.length === 0) return { ids: [], commits: [] }
  const fresh = yield* Effect.filter(mail, ({ id }) => isLogged(core, id), { negate: true })
  const commits = yield* core.whileOpen(() => Effect.succeed(fresh.map(({ body }) => takeIn(core, JSON.parse(body)))))
  return { ids: mail.map(({ id }) => id), commits }
})

/** Moves mail into the log. It is dropped only after that commit, and its id keeps it from being moved twice. */
export const collectMail = (core: Core): Effect.Effect<void> =>
  core.sends.pass(stageMail(core)).pipe(
    Effect.flatMap(({ ids, commits }) =>
      ids.length === 0 ? Effect.void : Effect.zipRight(Effect.all(commits), core.host.store.dropMail(core.id, ids)),
    ),
    Effect.ignore,
  )
