// One of a client's sessions: an open agent, whose events go out as updates.
import type * as Acp from "@agentclientprotocol/sdk"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import * as FiberMap from "effect/FiberMap"
import * as Queue from "effect/Queue"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { Agent, AgentContext, Content, Result, WakelineError } from "wakeline/effect"
import { askClient, type Client } from "./asks.ts"
import { type Audience, UpdateEncoder, usageOf } from "./updates.ts"

type Attempt<A> = Effect.Effect<A, WakelineError>

/** How a turn ended. */
export type Ending = Pick<Result, "reason" | "error"> & { readonly refused?: boolean }

/** What a client can do with a session. */
export interface Session {
  /** Sends the whole history as updates. */
  readonly sendHistory: Attempt<void>
  /** Waits until the whole tree has nothing left to do, and tells how the last turn ended. */
  readonly prompt: (content: Content) => Attempt<Ending>
  readonly steer: (content: Content, mayStart: boolean) => Attempt<"injected" | "startedNewTurn" | "promptRequired">
  readonly cancel: Attempt<void>
}

/** Shows a paused agent to a client, until the scope ends. */
export const attach = Effect.fnUntraced(function* (
  agent: Agent,
  client: Client,
  cwd: string,
): Effect.fn.Return<Session, never, Scope.Scope> {
  const audience: Audience = { root: agent.id, cwd, notices: Boolean(client.capabilities?.session?.notices) }
  const encoder = new UpdateEncoder(audience)
  // The connection writes in order, and its end is heard elsewhere.
  const send = (update: Acp.SessionUpdate): Promise<void> =>
    client.connection.client.notify("session/update", { sessionId: agent.id, update }).catch(() => {})

  // A client drops updates for a session that it has yet to hear of, such as a warning about an MCP server.
  let early: Array<Acp.SessionUpdate> | undefined = []
  const tell = (update: Acp.SessionUpdate): unknown => (early ? early.push(update) : send(update))
  const begin = (): void => {
    early?.forEach(send)
    early = undefined
  }

  /** Each open prompt's cancel. */
  const prompts = new Set<Deferred.Deferred<void>>()
  const cancel = Effect.suspend(() => {
    for (const cancelled of prompts) Deferred.unsafeDone(cancelled, Exit.void)
    return agent.cancel()
  })

  const asking = yield* FiberMap.make<string, void, never>()
  const askAllOpen = Effect.gen(function* () {
    const open = (yield* agent.status()).state === "closed" ? [] : yield* agent.asks()
    for (const [id] of [...asking]) if (!open.some((ask) => ask.id === id)) yield* FiberMap.remove(asking, id)
    for (const ask of open) {
      const settle = Effect.flatMap(askClient(client, audience, ask), (answer) =>
        answer === undefined ? cancel : Effect.asVoid(agent.answer(ask.id, answer)),
      )
      yield* FiberMap.run(asking, ask.id, Effect.ignore(settle), { onlyIfMissing: true })
    }
    return open.length
  })
  const asksChanged = yield* Queue.sliding<void>(1)
  yield* Effect.forkScoped(Effect.forever(Effect.zipRight(asksChanged, askAllOpen)))

  let lastEnd: Ending = { reason: "closed" }
  const listen = ({ on }: AgentContext): void => {
    on((event) => {
      encoder.live(event).forEach(tell)
      if (event.type === "ask.opened" || event.type === "turn.ended") asksChanged.unsafeOffer()
      if (event.session !== agent.id) return
      if (event.type === "turn.started") lastEnd = { reason: "closed" }
      if (event.type === "request.repaired") lastEnd = { ...lastEnd, refused: event.removed === "latest input" }
      if (event.type === "turn.ended") lastEnd = { ...event, refused: lastEnd.refused === true }
      if (event.type === "model.replied") send(usageOf(Effect.runSync(agent.status())))
    })
  }
  for (const member of yield* treeOf(agent)) listen(member.ctx)
  agent.ctx.descendants(listen)

  // An agent that waits for an answer counts as idle.
  const untilDone = Effect.gen(function* () {
    yield* agent.idle()
    while ((yield* askAllOpen) > 0) yield* Effect.zipRight(FiberMap.awaitEmpty(asking), agent.idle())
  })

  const prompt: Session["prompt"] = (content) => {
    const work = Effect.fnUntraced(function* (
      cancelled: Deferred.Deferred<void>,
    ): Effect.fn.Return<Ending, WakelineError> {
      // A turn that a kill cut short goes on with the new prompt, and not ahead of it.
      const { state, working } = yield* agent.status()
      const receipt = yield* state === "paused" && working ? agent.steer(content) : agent.followup(content)
      asksChanged.unsafeOffer()

      // Not the receipt's result: that never comes if an earlier turn fails and parks the inbox.
      yield* Effect.raceFirst(untilDone, cancelled)
      if (!(yield* Deferred.isDone(cancelled))) return lastEnd

      // The cancel may have come before the message was committed.
      yield* Effect.ignore(Effect.zipRight(agent.withdraw(receipt.id), agent.cancel()))
      return { reason: "cancelled" }
    })
    const cancelled = Deferred.unsafeMake<void>(FiberId.none)
    prompts.add(cancelled)
    begin()
    return Effect.ensuring(
      work(cancelled),
      Effect.sync(() => prompts.delete(cancelled)),
    )
  }

  const steer: Session["steer"] = Effect.fnUntraced(function* (content, mayStart) {
    begin()
    const { state, working, turn } = yield* agent.status()
    // An open prompt waits for whatever a steer sets going.
    if (prompts.size > 0) return yield* Effect.as(agent.steer(content), "injected" as const)
    if (working && state !== "paused" && (yield* agent.steer(content, { turn })).outcome !== "declined") {
      return "injected"
    }
    if (!mayStart) return "promptRequired"

    yield* agent.steer(content)
    asksChanged.unsafeOffer()
    return "startedNewTurn"
  })

  const sendHistory = agent.events({ follow: false }).pipe(
    Stream.mapConcat((event) => encoder.past(event)),
    Stream.concat(Effect.map(agent.status(), usageOf)),
    Stream.runForEach((update) => Effect.promise(() => send(update))),
  )

  return { sendHistory, prompt, steer, cancel }
})

/** Background children are reopened with their parent. */
const treeOf = (agent: Agent): Effect.Effect<ReadonlyArray<Agent>> =>
  Effect.map(Effect.flatMap(agent.children(), Effect.forEach(treeOf)), (subtrees) => [agent, ...subtrees.flat()])
