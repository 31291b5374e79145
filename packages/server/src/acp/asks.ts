// Asks the client for approvals and answers.
import type * as Acp from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Answer, OpenAsk } from "wakeline/effect"
import { describeCall } from "./calls.ts"
import { type Audience, callIdOf } from "./updates.ts"

/** The other end of a connection. */
export interface Client {
  readonly connection: Acp.AgentConnection
  readonly capabilities: Acp.ClientCapabilities | undefined
}

const OPTIONS: ReadonlyArray<Acp.PermissionOption & { readonly answer: Answer }> = [
  { optionId: "allow", name: "Allow", kind: "allow_once", answer: true },
  { optionId: "session", name: "Allow this tool for the session", kind: "allow_always", answer: "session" },
  { optionId: "reject", name: "Reject", kind: "reject_once", answer: false },
]

const NO_FORMS =
  "(No answer: the user's editor cannot show a question in the middle of a turn. " +
  "Put the question in your reply, and end the turn.)"
const DECLINED = "(No answer: the user dismissed the question.)"

/** The user's answer, or nothing when they have cancelled the turn. A client that cannot ask has said no. */
export const askClient = (client: Client, audience: Audience, ask: OpenAsk): Effect.Effect<Answer | undefined> =>
  (ask.kind === "approval" ? approval : question)(client, audience, ask).pipe(
    // An ask outlives the connection: whoever opens the session next is asked again.
    Effect.catchAll(() =>
      client.connection.signal.aborted ? Effect.never : Effect.succeed(ask.kind === "approval" ? false : NO_FORMS),
    ),
  )

type Asker = (client: Client, audience: Audience, ask: OpenAsk) => Effect.Effect<Answer | undefined, unknown>

const approval: Asker = ({ connection }, { root, cwd }, { session, call, tool, input, text }) => {
  const request: Acp.RequestPermissionRequest = {
    sessionId: root,
    toolCall: {
      ...describeCall(callIdOf(root, session, call), tool, input, cwd),
      content: [{ type: "content", content: { type: "text", text } }],
    },
    options: OPTIONS.map(({ answer: _answer, ...option }) => option),
  }
  return Effect.map(
    Effect.tryPromise((cancellationSignal) =>
      connection.client.request("session/request_permission", request, { cancellationSignal }),
    ),
    ({ outcome }) =>
      outcome.outcome === "cancelled"
        ? undefined
        : (OPTIONS.find(({ optionId }) => optionId === outcome.optionId)?.answer ?? false),
  )
}

const question: Asker = ({ connection, capabilities }, { root }, { text, options = [] }) => {
  if (!capabilities?.elicitation?.form) return Effect.succeed(NO_FORMS)

  // The options are suggestions, so they are no enum.
  const description = options.length > 0 ? `For example: ${options.join(" / ")}` : undefined
  const request: Acp.CreateElicitationRequest = {
    mode: "form",
    sessionId: root,
    message: text,
    requestedSchema: {
      type: "object",
      properties: { answer: { type: "string", title: "Answer", description } },
      required: ["answer"],
    },
  }
  return Effect.map(
    Effect.tryPromise((cancellationSignal) =>
      connection.client.request("elicitation/create", request, { cancellationSignal }),
    ),
    (response) => {
      const form = response.action === "accept" ? response.content : undefined
      return (Predicate.hasProperty(form, "answer") && String(form.answer ?? "").trim()) || DECLINED
    },
  )
}
