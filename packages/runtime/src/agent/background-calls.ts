// Calls of `background` tools. The model is answered at once, and the call goes on as background work of the agent.

import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { Attempt } from "../errors.ts"
import { MAX_BACKGROUND_CALLS } from "../limits.ts"
import { isMedia, textOf, toBlocks } from "../log/content.ts"
import type { Draft, EventOf } from "../log/events.ts"
import { throughOutage } from "../log/outage.ts"
import { backgroundKey } from "../log/rows.ts"
import { abandonment, asLost, keepsCrashing, refusal, waitsForAnswer } from "../session/calls.ts"
import { brief } from "../session/spill.ts"
import type { Call } from "../session/state.ts"
import type { Activity } from "../task/activity.ts"
import type { Task } from "../task/task.ts"
import type { Cleared } from "./approval.ts"
import { Background, leftInSource, type Report } from "./background.ts"
import type { Finished } from "./execute.ts"
import type { LiveAgent } from "./live-agent.ts"
import { callSpec, resultOf } from "./run-call.ts"
import { vet } from "./vet-call.ts"

type Result = EventOf<"background.finished">

/** By call id. The entry is the session's id, since a fork copies it and has no such call. */
export const backgroundCalls: Background<string> = new Background("tools.background", true)

/** Answers a call that is cleared, or that has an ask to open, and goes on with it once that is committed. */
export const sendToBackground = (agent: LiveAgent, call: Call, verdict: Cleared | Draft<"ask.opened">): void => {
  const { id, name } = call.block
  if (agent.state.background.length >= MAX_BACKGROUND_CALLS) {
    const limit = `${MAX_BACKGROUND_CALLS} background calls are under way, which is the limit.`
    agent.log(refusal(call, `The call did not run. ${limit} Make it again once one has ended.`))
    return
  }

  const [asks, cleared] = "type" in verdict ? [[verdict], undefined] : [[], verdict]
  const status = cleared ? "has started" : "waits for the user, and has not run yet"
  const text = `The call ${id} ${status}. It goes on in the background, and its result will come as a message. Do not repeat it.`
  const commit = agent.log(
    { type: "background.opened", call: id },
    backgroundCalls.entry(id, agent.id),
    { type: "tool.finished", call: id, name, content: toBlocks(text), isError: false },
    ...asks,
  )
  agent.task.fork({ kind: "work", name: `Starting the call ${id}` }, () =>
    Effect.ignore(Effect.map(commit, () => resume(agent, id, cleared))),
  )
}

/** Goes on with the calls that a close or a kill cut off. A fork is told that its source's calls are not its own. */
export const resumeCalls = (agent: LiveAgent): Effect.Effect<void> =>
  Effect.forEach(
    backgroundCalls.cutOff(agent.handle),
    ([id, owner]) =>
      owner === agent.id
        ? Effect.sync(() => resume(agent, id, undefined))
        : Effect.ignore(
            Effect.flatMap(reportInFork(agent, id), (report) => backgroundCalls.report(agent.handle, id, report)),
          ),
    { discard: true },
  )

const find = ({ state }: LiveAgent, id: string): Call | undefined =>
  state.background.find(({ block }) => block.id === id)

const resume = (agent: LiveAgent, id: string, cleared: Cleared | undefined): void =>
  backgroundCalls.resume(agent.handle, id, (task) => Effect.orDie(runToEnd(agent, task, id, cleared)))

const runToEnd = Effect.fnUntraced(function* (
  agent: LiveAgent,
  task: Task,
  id: string,
  cleared: Cleared | undefined,
): Effect.fn.Return<Report | undefined, unknown> {
  for (let first = cleared; find(agent, id) !== undefined; first = undefined) {
    yield* untilFree(agent, task, id)
    const call = find(agent, id)
    if (call) yield* attempt(agent, task, call, first)
    // A result that a failed write takes back leaves the call open again.
    yield* throughOutage(Effect.suspend(() => agent.tree.writer.flush()))
  }

  const result = yield* loggedResult(agent, id)
  return result && reportOf(result)
})

const loggedResult = (agent: LiveAgent, id: string): Attempt<Result | undefined> =>
  Effect.map(throughOutage(agent.journal.find(backgroundKey(id))), (event) =>
    event?.type === "background.finished" ? event : undefined,
  )

const reportOf = ({ call, name, content, isError, cancelled }: Result): Report => ({
  text: `The background call ${call} of ${name} has ${isError ? "failed" : "ended"}.\n\n${textOf(content)}`,
  media: content.filter(isMedia),
  sender: { kind: "extension", name },
  wakes: !cancelled,
})

/** A fork cancels its copy of each open call, but the call itself may well go on in the source. */
const reportInFork = (agent: LiveAgent, id: string): Attempt<Report | undefined> =>
  Effect.map(loggedResult(agent, id), (result) => {
    if (result === undefined) return undefined
    const { name, cancelled } = result
    return cancelled
      ? leftInSource(`The background call ${id} of ${name}`, { kind: "extension", name })
      : { ...reportOf(result), wakes: false }
  })

/** Waits for the answer to the call's ask, and for as long as its agent is paused or draining. */
const untilFree = (agent: LiveAgent, task: Task, id: string): Effect.Effect<void> => {
  const activity = (): Activity => {
    const call = find(agent, id)
    const { paused, stage } = agent.lifecycle.flags
    if (call === undefined) return "busy"
    if (waitsForAnswer(call)) return "waiting"
    return paused || stage === "draining" ? "paused" : "busy"
  }
  return task.waitOn(
    { reason: "ask", activity },
    task.watch.until(() => activity() === "busy"),
  )
}

/** Takes the call to its next ask or its result. A cancel logs the result itself, and that stops the attempt. */
const attempt = (agent: LiveAgent, owner: Task, call: Call, cleared: Cleared | undefined): Effect.Effect<void> => {
  const { id, name } = call.block
  const tool = agent.registry.tool(name)

  const conclude = (task: Task, { event, blobs }: Finished): Effect.Effect<void> =>
    agent.record(() => {
      if (task.isStopped || find(agent, id) === undefined) return Effect.void
      stopWatching()
      return agent.journal.append([{ ...event, type: "background.finished" }], blobs)
    })
  const refuse = (task: Task, event: Finished["event"]): Effect.Effect<void> => conclude(task, { event, blobs: [] })

  const run = Effect.fnUntraced(function* (task: Task): Effect.fn.Return<void, unknown> {
    const now = call.status === "running" ? asLost(agent.state, call) : call
    if (now.status === "lost" && (!tool?.idempotent || keepsCrashing(agent.state, now))) {
      return yield* refuse(task, abandonment(agent.state, now))
    }

    const verdict = cleared ?? (yield* vet(agent, now, agent.registry.offered()))
    if ("type" in verdict)
      return yield* verdict.type === "ask.opened" ? agent.recordFor(task, verdict) : refuse(task, verdict)
    yield* agent.recordFor(task, { type: "background.started", call: id })
    const finished = yield* resultOf(agent, task, verdict)
    yield* task.stopChildren()
    yield* conclude(task, finished)
  })

  let running: Task | undefined
  const stopWatching = owner.watch.once(
    () => find(agent, id) === undefined,
    () => running?.stop(),
  )
  const spec = { ...callSpec(agent, call, tool), kind: "work", recover: undefined } as const
  const task = owner.fork(spec, (task) => {
    running = task
    return Effect.catchAllCause(run(task), (cause) =>
      refuse(task, refusal(call, `The call failed: ${brief(Cause.squash(cause))}`)),
    )
  })
  // The attempt is in the tree too, so its owner adds no activity of its own.
  const ended = owner.waitOn({ reason: "child", activity: () => (task.hasEnded ? "busy" : "idle") }, task.ended)
  return Effect.ensuring(ended, Effect.sync(stopWatching))
}
