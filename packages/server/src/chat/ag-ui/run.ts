// `POST /ag-ui`: one run of the AG-UI protocol.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { WakelineError } from "wakeline/effect"
import { readJson } from "../body.ts"
import { Chat, type ChatRequest } from "../chat.ts"
import { asRefusal, type Refusal } from "../refusal.ts"
import { followReply } from "../reply.ts"
import { frame, KEEP_ALIVE, sseResponse } from "../sse.ts"
import { submit } from "../submit.ts"
import { ownMessage, readTranscript } from "../transcript.ts"
import type { Update } from "../updates.ts"
import { RunEncoder, snapshot } from "./events.ts"
import { readRunRequest } from "./request.ts"

/** The history is read again, so that no stream has to hold it. */
const snapshotAt = ({ runtime, session }: Chat, seq: number): Effect.Effect<string, WakelineError> =>
  Effect.map(readTranscript(runtime, session, seq), ({ messages, conversation }) =>
    frame(snapshot([...messages, ...[...conversation.inbox.values()].flatMap(ownMessage)])),
  )

const encode = (
  chat: Chat,
  encoder: RunEncoder,
  updates: Stream.Stream<Update>,
  snapshotAtStart: boolean,
): Stream.Stream<string> =>
  Stream.mapEffect(updates, (update) => {
    if (update.type === "keep-alive") return Effect.succeed(KEEP_ALIVE)
    const frames = encoder.encode(update).map(frame).join("")
    return update.type === "void" || (update.type === "start" && snapshotAtStart)
      ? Effect.map(snapshotAt(chat, update.seq), (snapshot) => frames + snapshot)
      : Effect.succeed(frames)
  }).pipe(
    Stream.catchAllCause((cause) => Stream.succeed(frame({ type: "RUN_ERROR", message: asRefusal(cause).message }))),
  )

/** Streams the reply to a new message, or what follows an answer, or else a snapshot and the running reply. */
export const run = Effect.fnUntraced(function* (
  incoming: ChatRequest,
): Effect.fn.Return<Response, Refusal | WakelineError> {
  const { threadId, runId, ...submission } = yield* readRunRequest(yield* readJson(incoming.request))
  const chat = new Chat(incoming, threadId)
  const state = yield* chat.readForNew(submission.message)
  const { sent, answered } = yield* submit(chat, state, submission, incoming.request)

  const { reply } = state.conversation
  const opening: Array<object> = [{ type: "RUN_STARTED", threadId, runId }]
  if (sent === undefined && !answered) opening.push(snapshot(state.messages.filter((message) => message !== reply)))

  const running = reply ? { reply, ...(answered && { after: state.seq }) } : {}
  const updates = followReply(chat, state, sent === undefined ? running : { answering: sent }, state.activity.asks)
  // Beside a new message, an answer's outcome belongs to the reply before, which is not streamed.
  const frames = encode(chat, new RunEncoder({ threadId, runId }), updates, sent !== undefined && answered)
  return sseResponse(Stream.concat(Stream.fromIterable(opening.map(frame)), frames))
})
