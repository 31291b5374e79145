// Plays one random session against the hostile host, and checks what must hold at a cancel, an idle() and a close.
import { expect } from "vitest"
import { createRuntime } from "wakeline"
import { isDecision } from "../../src/log/events.ts"
import { fold } from "../../src/session/fold.ts"
import { initialState } from "../../src/session/state.ts"
import { openAsks } from "../../src/session/status.ts"
import { logOf } from "../support.ts"
import { diceFor, pause } from "./dice.ts"
import { hostileHost } from "./host.ts"
import { isExpected, Mischief } from "./mischief.ts"
import { erraticModel } from "./model.ts"

const ACTIONS = {
  followup: 5,
  steer: 3,
  inject: 1,
  interrupt: 1,
  mail: 1,
  answer: 3,
  compact: 1,
  release: 3,
  cancel: 2,
  idle: 2,
  unload: 1,
  close: 1,
  restart: 1,
}

/** The hangs that may hold up the opening of a root: its own set-up, and the close before it. */
const OPENING = ["root set-up", "finalizer"]

/** A call that waits for a child starts again at each open, only to go on waiting. */
const isProgress = (event) => event.type === "tool.finished" || (isDecision(event) && event.type !== "tool.started")

/** `trail` gets each action as it begins. The seed fixes the choices, but not how they interleave. */
export const playSession = async (seed, db, trail) => {
  const id = `s${seed}`
  const faults = []
  const dice = diceFor(seed, "actions")
  const mischief = new Mischief(diceFor(seed, "mischief"), faults)
  const { definition, seen: host } = hostileHost(mischief, diceFor(seed, "host"), faults)
  const { model, seen: provider } = erraticModel(diceFor(seed, "model"))

  const named = { definition: "hostile" }
  const options = { db, durability: "process", model, agents: { hostile: definition }, unloadMs: dice.below(3) }
  const outsider = await createRuntime({ db, durability: "process" })
  let runtime = await createRuntime(options)

  const using = (use) => mischief.releasing(OPENING, runtime.using(id, use, named))
  const logs = async () => {
    const tree = (await outsider.sessions()).filter(({ root }) => root === id)
    return Promise.all(tree.map((session) => logOf(outsider, session.id)))
  }

  /** A set-up that began before the calm may still throw, or have closed its agent. */
  const usingCalmly = (use) =>
    mischief.calmly(async () => {
      await using(() => {}).catch((error) => expect(error).toSatisfy(isExpected))
      return using(use)
    })

  const settle = async (agent) => {
    await mischief.releasing(undefined, agent.idle())
    expect([...host.running], "what runs after idle()").toEqual([])
    expect((await outsider.session(id)).due, "the due mark after idle()").toBe(host.waiting.size > 0)
  }

  const closeRuntime = async (drainMs) => {
    host.isClosing = true
    await mischief.releasing(["finalizer"], runtime.close({ drainMs }))
    expect([...host.running, ...host.waiting], "what runs after close()").toEqual([])
    expect([...host.finalizers], "the finalizers that close() left").toEqual([])
    host.isClosing = false
  }

  const accepted = []
  const send = async (sender, kind, message, more = {}) => {
    await mischief.releasing(OPENING, sender.send(id, kind, `[${message}]`, { id: message, ...more }))
    accepted.push(message)
  }

  const perform = {
    followup: (message) => send(runtime, "followup", message),
    steer: (message) => send(runtime, "steer", message),
    inject: (message) => send(runtime, "inject", message),
    interrupt: (message) => send(runtime, "steer", message, { interrupt: true }),
    mail: (message) => send(outsider, "followup", message),
    compact: () => using((agent) => void agent.compact().catch(() => {})),
    release: async () => mischief.release(),
    close: () => using((agent) => mischief.close(agent)),
    idle: () => usingCalmly(settle),

    answer: () => {
      const answer = dice.below(4) > 0
      return using(async (agent) => Promise.all((await agent.asks()).map((ask) => agent.answer(ask.id, answer))))
    },

    cancel: () =>
      usingCalmly(async (agent) => {
        await agent.cancel()
        const asks = (await logs()).flatMap((log) => openAsks(log[0].session, log.reduce(fold, initialState)))
        expect(asks, "the asks that are open after a cancel").toEqual([])
      }),

    unload: () =>
      mischief.calmly(async () => {
        const unloaded = async () => {
          while (host.finalizers.size > 0 && host.waiting.size === 0) await pause(2)
        }
        await mischief.releasing(undefined, unloaded())
      }),

    restart: async () => {
      await closeRuntime(dice.pick([0, 0, 5]))
      runtime = await createRuntime(options)
      if ((await outsider.session(id)).due) return

      const progress = async () => (await logs()).flat().filter(isProgress).length
      const before = await progress()
      await usingCalmly(settle)
      expect(await progress(), "the progress of a session that was not due").toBe(before)
    },
  }

  try {
    await usingCalmly(() => {})
    for (let left = 15 + dice.below(20); left > 0; left--) {
      const action = dice.weighted(ACTIONS)
      trail.push(action)
      await perform[action](`${action}-${trail.length}`).catch((error) => {
        if (error.name === "AssertionError" || !isExpected(error)) throw error
      })
      const wait = dice.pick([0, 0, 1, 3, 10, 30])
      if (wait > 0) await pause(wait)
    }

    trail.push("finish")
    await usingCalmly(async (agent) => {
      await settle(agent)
      for (let asks = await agent.asks(); asks.length > 0; asks = await agent.asks()) {
        await agent.answer(asks[0].id, true)
        await settle(agent)
      }
      await closeRuntime(0)
    })
    const report = await outsider.replay(id)
    return { id, logs: await logs(), report, accepted, ownSends: mischief.accepted, host, provider, faults }
  } finally {
    await mischief.releasing(undefined, Promise.all([runtime.close(), outsider.close()]))
  }
}
