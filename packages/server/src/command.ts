// All that needs a session's owner. A command and its reply are plain JSON, so the owner may be another process.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Named, Runtime, WakelineError } from "wakeline/effect"
import type { Problem } from "./api.ts"
import * as Body from "./schemas.ts"

const { String: Text, TaggedStruct } = Schema
const session = Text

/** How long an answer waits for the child that asked to be reopened. */
const REOPENING = "3 seconds"

const Send = TaggedStruct("Send", {
  session,
  kind: Body.Message.fields.kind,
  ...Body.Send.fields,
  ...Body.sendOptions.followup,
  ...Body.sendOptions.steer,
  ...Body.sendOptions.inject,
})

const Answer = TaggedStruct("Answer", { session, id: Text, answer: Body.Answer })

const Change = Schema.Union(
  TaggedStruct("Edit", { session, id: Text, content: Body.Content }),
  TaggedStruct("Withdraw", { session, id: Text }),
  Answer,
  TaggedStruct("Cancel", { session }),
  TaggedStruct("Wake", { session }),
)

/** Something for the owner of `session` to do. */
export const Command = Schema.Union(Send, ...Change.members)
export type Command = typeof Command.Type

/** A send's receipt, and `null` for any other command. */
export const Reply = Schema.NullOr(Body.Receipt)
export type Reply = typeof Reply.Type

/** Gets a command done, wherever its session is. */
export type Execute = (command: Command) => Effect.Effect<Reply, Problem>

/** Executes commands in this process. A send to a new session creates it as `named`, if that has a definition. */
export const executeLocally =
  (runtime: Runtime, named: Named): Execute =>
  (command) =>
    command._tag === "Send" ? send(runtime, named, command) : Effect.as(change(runtime, command), null)

const send = (
  runtime: Runtime,
  { definition, params }: Named,
  { _tag, session, kind, content, ...options }: typeof Send.Type,
): Effect.Effect<Reply, Problem> =>
  runtime.send(session, kind, content, options).pipe(
    // Naming the definition for a session that exists would redefine it, and move it to this server's workspace.
    Effect.catchTag("UnknownSession", (unknown) =>
      definition === undefined
        ? Effect.fail<Problem>({ _tag: unknown._tag, message: `${unknown.message} This server creates none.` })
        : runtime.send(session, kind, content, { ...options, definition, params }),
    ),
    Effect.map(({ id, outcome }) => ({ id, outcome })),
  )

const change = (runtime: Runtime, command: typeof Change.Type): Effect.Effect<unknown, Problem> => {
  const { session } = command
  switch (command._tag) {
    case "Edit":
      return runtime
        .using(session, (agent) => agent.edit(command.id, command.content))
        .pipe(orNotWaiting(`Message "${command.id}" is not in the queue.`))
    case "Withdraw":
      return runtime
        .using(session, (agent) => agent.withdraw(command.id))
        .pipe(orNotWaiting(`Message "${command.id}" is not in the queue.`))
    case "Answer":
      return answer(runtime, command).pipe(orNotWaiting(`Ask "${command.id}" is not open.`))
    case "Cancel":
      return runtime.using(session, (agent) => agent.cancel())
    case "Wake":
      return runtime.using(session, (agent) => agent.wake())
  }
}

/** Only a root can be reopened, and its children come back a moment after it does. */
const answer = (runtime: Runtime, command: typeof Answer.Type): Effect.Effect<boolean, WakelineError> =>
  Effect.gen(function* () {
    const { root } = yield* runtime.session(command.session)
    const { asks } = yield* runtime.inspect(command.session)
    if (!asks.some(({ id }) => id === command.id)) return false

    return yield* runtime.using(root, (agent) => {
      const attempt = agent.answer(command.id, command.answer)
      const reopened = Effect.timeoutOption(agent.idle(), REOPENING)
      return Effect.filterOrElse(attempt, Boolean, () => Effect.zipRight(reopened, attempt))
    })
  })

const orNotWaiting = (what: string) => (done: Effect.Effect<boolean, WakelineError>) =>
  Effect.filterOrFail(
    done,
    (changed) => changed,
    (): Problem => ({ _tag: "NotWaiting", message: `${what} List them again to see what still waits.` }),
  )
