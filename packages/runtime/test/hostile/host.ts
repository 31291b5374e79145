// An agent's definition with mischief in every place that takes the host's code, and a record of what that code saw.
import * as Effect from "effect/Effect"
import { subagents } from "wakeline"
import { tool } from "wakeline/effect"
import { never } from "../family.ts"
import { ask, simpleTool } from "../support.ts"
import { rootOf } from "./mischief.ts"

export const hostileHost = (mischief, dice, faults) => {
  const seen = {
    /** One entry for each run of a tool that is not idempotent. */
    effects: [],
    /** The code that has neither returned nor been aborted. */
    running: new Set(),
    /** The same, of tools that are not idempotent and may be waiting for a child. */
    waiting: new Set(),
    /** The finalizers that have yet to run. */
    finalizers: new Set(),
    /** The events that a subscription has handled. */
    handled: new Set(),
    /** The id of an agent, each time that it opens. */
    opens: [],
    /** Set while the runtime is being closed. */
    isClosing: false,
  }

  const watching = async (runs, place, agent, signal, code) => {
    if (signal.aborted) return
    const run = { place, session: agent.id }
    const onAbort = async () => {
      runs.delete(run)
      const root = rootOf(agent)
      if (seen.isClosing || mischief.closed.has(root)) return
      if ((await root.status()).state === "closed") faults.push(`Unloading aborted a ${place} of ${agent.id}.`)
    }
    runs.add(run)
    signal.addEventListener("abort", onAbort)
    return code().finally(() => {
      runs.delete(run)
      signal.removeEventListener("abort", onAbort)
    })
  }
  const watched = (place, agent, signal) =>
    watching(seen.running, place, agent, signal, () => mischief.strike(place, agent))
  const unrepeatable = (run) => (input, call) =>
    watching(seen.waiting, "waiting tool", call.agent, call.signal, () => run(input, call))

  const again = (_, { agent, signal }) => watched("tool", agent, signal)
  const once = (input, call) => {
    seen.effects.push(`${call.agent.id} ${call.callId}`)
    return again(input, call)
  }
  const nested = async (_, { callTool }) => {
    const inner = ["once", "again", dice.pick(["guarded", "hurried", "delegate", "delegateOnce", "abandon", "missing"])]
    const results = inner.map((name) => callTool(name).catch(() => {}))
    await dice.pick([Promise.all, Promise.race]).call(Promise, results)
  }
  const delegate = async (_, { agent, callId, signal }) => {
    const child = await agent.spawn({ call: callId })
    signal.throwIfAborted()
    // A job that is parked behind a failed or cancelled turn has no result until someone wakes or withdraws it.
    const giveUp = async () => (await child.status()).state === "parked" && child.withdraw("job")
    const timer = setInterval(() => giveUp().catch(() => {}), 20)
    return (await ask(child, "job", { id: "job" }).finally(() => clearInterval(timer))).text
  }
  const abandon = (_, { agent, callId }) =>
    mischief.callBack(async () => mischief.send(await agent.spawn(dice.pick([{}, { call: callId }])), "followup"))
  const work = (agent) => agent.ctx.work((signal) => watched("work", agent, signal))

  // Each of these costs seconds, so most sessions have neither.
  const stubborn = { tool: dice.below(6) === 0, finalizer: dice.below(10) === 0 }
  const isStubborn = (place) => {
    const isIt = stubborn[place]
    stubborn[place] = false
    return isIt
  }
  const deaf = () =>
    Effect.promise(() => (isStubborn("tool") ? mischief.hang("deaf tool") : Promise.resolve())).pipe(
      Effect.uninterruptible,
    )

  const tools = [
    tool({ name: "deaf", description: "Ignores interruption", input: { type: "object" }, run: deaf }),
    simpleTool("once", once),
    simpleTool("guarded", once, { approval: true }),
    simpleTool("hurried", once, { timeoutMs: 3 }),
    simpleTool("again", again, { concurrent: true, idempotent: true }),
    simpleTool("nested", unrepeatable(nested)),
    simpleTool("delegateOnce", unrepeatable(delegate), { maxDepth: 0 }),
    simpleTool("nestedAgain", nested, { idempotent: true }),
    simpleTool("delegate", delegate, { idempotent: true, maxDepth: 0 }),
    simpleTool("abandon", abandon, { maxDepth: 1 }),
    simpleTool("startWork", (_, { agent }) => work(agent)),
  ]

  const addFinalizer = ({ agent, onClose }) => {
    const finalizer = { session: agent.id }
    seen.finalizers.add(finalizer)
    onClose(() => {
      if (!seen.finalizers.delete(finalizer)) faults.push(`A finalizer of ${agent.id} ran twice.`)
      return isStubborn("finalizer") ? never() : mischief.strike("finalizer", agent)
    })
  }

  const everywhere = async (ctx) => {
    const { agent } = ctx
    const hook = () => mischief.strike("hook", agent, 4).then(() => {})
    seen.opens.push(agent.id)
    addFinalizer(ctx)
    ctx.hook({ beforeStep: hook, beforeTool: hook, afterTool: hook })
    ctx.context({ name: "weather", render: () => hook().then(() => dice.pick(["sun", "sun", "rain", undefined])) })
    ctx.on(({ type }) => type === "tool.started" && mischief.strike("listener", agent, 4))
    ctx.subscribe({
      name: "turns",
      types: ["turn.ended"],
      handle: async ({ seq }, signal) => {
        if (dice.below(3) === 0) await watched("subscription", agent, signal)
        seen.handled.add(`${agent.id} ${seq}`)
      },
    })
    if (dice.below(6) === 0) work(agent)
    await mischief.strike(agent.parent ? "child set-up" : "root set-up", agent, 2)
    addFinalizer(ctx)
  }

  const delegation = subagents({ maxRunning: 1 + dice.below(2), maxDepth: 1 + dice.below(2) })
  const use = [delegation, (ctx) => ctx.descendants(everywhere), everywhere]
  return { definition: { tools, use, interactive: "tree" }, seen }
}
