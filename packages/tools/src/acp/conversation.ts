// A child's conversation with its ACP agent. This file brings in the SDK, so it is loaded on first use.
import * as Acp from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberSet from "effect/FiberSet"
import type * as Scope from "effect/Scope"
import { type AgentContext, type Message, textOf, type WakelineError } from "wakeline/effect"
import { redact } from "../secrets.ts"
import { atMost } from "../shell/spawn.ts"
import { headOf } from "../text.ts"
import { ToolError } from "../tool-error.ts"
import type { Workspace } from "../workspace.ts"
import { connect, type Send } from "./connection.ts"
import { objectionTo } from "./permission.ts"
import { describe, type Note, Recorder } from "./recorder.ts"
import { recap } from "./relay-model.ts"
import { openSession } from "./session.ts"
import { settingsPathsOf } from "./settings.ts"

/** How to start an agent, and what to tell it before its first prompt. */
export interface Launch {
  readonly workspace: Workspace
  readonly argv: ReadonlyArray<string>
  readonly env: NodeJS.ProcessEnv
  readonly persona: string
}

/** An agent that is ready for work. */
export interface Conversation {
  /** Gives the agent's last message. Interrupting it cancels the agent's turn. */
  readonly prompt: (text: string) => Effect.Effect<string, Failure>
}

type Failure = ToolError | WakelineError

const MAX_NOTE_CHARS = 10_000
// npx may have to download the program first.
const START_TIMEOUT = "2 minutes"
const CANCEL_TIMEOUT = "1 second"

/** Starts the agent, and opens the session that this child had with it or else a new one. */
export const startConversation = Effect.fnUntraced(function* (
  ctx: AgentContext,
  launch: Launch,
): Effect.fn.Return<Conversation, Failure, Scope.Scope> {
  const { workspace, argv, env, persona } = launch
  const write = ({ kind, text }: Note): void => {
    const data: Note = { kind, text: headOf(redact(workspace.secrets, text), MAX_NOTE_CHARS) }
    Effect.runFork(Effect.ignore(ctx.emit("acp", data)))
  }

  // There is none between prompts, so the history that a loaded session replays is not logged again.
  let recorder: Recorder | undefined
  const app = Acp.client({ name: "wakeline" })
    .onNotification("session/update", ({ params }) => recorder?.hear(params.update))
    .onRequest("session/request_permission", async ({ params }) => ({
      outcome: recorder ? await Effect.runPromise(decide(ctx, launch, recorder, params)) : { outcome: "cancelled" },
    }))

  const send = yield* connect(app, { argv, env, cwd: workspace.root })
  const { sessionId, isNew, steerable } = yield* Effect.timeoutFail(openSession(ctx, send, workspace.root), {
    duration: START_TIMEOUT,
    onTimeout: () => new ToolError(`The program did not answer in ${START_TIMEOUT}. Check that it speaks ACP.`),
  })
  const preface = isNew ? [persona, recap(yield* ctx.agent.transcript()) ?? []].flat() : []

  const prompt = Effect.fnUntraced(function* (text: string): Effect.fn.Return<string, Failure, Scope.Scope> {
    const current = new Recorder(write)
    recorder = current
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        current.flush()
        recorder = undefined
      }),
    )

    const prompt = blocksOf([...preface.splice(0), text].join("\n\n"))
    const turn = yield* Effect.forkScoped(send((agent) => agent.request("session/prompt", { sessionId, prompt })))
    const steered = steerable ? yield* passSteers(ctx, send, sessionId, current) : Effect.void

    const cancel = Effect.zipRight(
      send((agent) => agent.notify("session/cancel", { sessionId })),
      Fiber.await(turn),
    )
    const { stopReason } = yield* Effect.onInterrupt(Fiber.join(turn), () => atMost(cancel, CANCEL_TIMEOUT))
    yield* steered
    const answer = current.answer()
    // Codex ends its turn when it is refused, and does not say why.
    const refusal = current.refusal ? `A permission that it asked for was ${current.refusal}` : ""
    if (stopReason === "end_turn") return answer || refusal
    const stopped = `The agent stopped before it was done (${stopReason}). ${refusal}`.trim()
    return yield* new ToolError(`${stopped}\n\n${answer}`.trim())
  }, Effect.scoped)

  return { prompt }
})

const blocksOf = (text: string): Array<Acp.ContentBlock> => [{ type: "text", text }]

/** Answers a request for permission. Never with "always": the agent may store that, and a later parent may have less. */
const decide = Effect.fnUntraced(function* (
  { agent }: AgentContext,
  { workspace, argv, env }: Launch,
  recorder: Recorder,
  { toolCall, options }: Acp.RequestPermissionRequest,
): Effect.fn.Return<Acp.RequestPermissionOutcome> {
  const call = recorder.merge(toolCall)
  const obeyed = yield* settingsPathsOf({ root: workspace.root, argv, env })
  const objection = yield* objectionTo(call, workspace, agent.permissions, obeyed)
  const chosen = options.find(({ kind }) => kind === (objection === undefined ? "allow_once" : "reject_once"))

  const verdict = chosen?.kind === "allow_once" ? "allowed" : "refused"
  const text = `${verdict}: ${describe(call)}. ${objection ?? ""}`.trim()
  if (verdict === "refused") recorder.refusal = text
  recorder.note({ kind: "permission", text })
  return chosen ? { outcome: "selected", optionId: chosen.optionId } : { outcome: "cancelled" }
})

/**
 * Hands steers to the running turn, until the scope ends. One that the agent does not take stays in the inbox, and is
 * the next prompt. Gives an effect that waits for those under way.
 */
const passSteers = Effect.fnUntraced(function* (
  ctx: AgentContext,
  send: Send,
  sessionId: string,
  recorder: Recorder,
): Effect.fn.Return<Effect.Effect<unknown>, Failure, Scope.Scope> {
  const pass = Effect.fnUntraced(function* ({ id, content }: Message): Effect.fn.Return<void, Failure> {
    const text = textOf(content)
    const request = { sessionId, prompt: blocksOf(text), _meta: { steering: { idleBehavior: "promptRequired" } } }
    const { outcome } = yield* send((agent) => agent.request<{ outcome?: string }>("_session/steering", request))

    // Nothing would tell when such a turn ends.
    if (outcome === "startedNewTurn") yield* send((agent) => agent.notify("session/cancel", { sessionId }))
    if (outcome !== "injected") return
    recorder.note({ kind: "steer", text })
    yield* ctx.agent.withdraw(id)
  }, Effect.ignore)

  const passing = yield* FiberSet.make()
  const fork = yield* FiberSet.runtime(passing)<never>()
  const offer = (message: Message): unknown => message.kind === "steer" && fork(pass(message))

  const early = yield* ctx.agent.pending()
  const revoke = ctx.on(
    (event) => event.type === "message.queued" && !early.some(({ id }) => id === event.id) && offer(event),
  )
  yield* Effect.addFinalizer(() => Effect.sync(revoke))
  early.forEach(offer)

  return Effect.zipRight(Effect.sync(revoke), Effect.timeoutOption(FiberSet.awaitEmpty(passing), "10 seconds"))
})
