// What a hostile host's code does wherever it is called: it throws, hangs, or calls back into its own agent.
import { pause } from "./dice.ts"

const CONDUCT = { behave: 12, dawdle: 3, throw: 2, hang: 2, callBack: 3, deadlock: 1 }

/** What a call into an agent may fail with: the agent has closed, a set-up has thrown, or the caller was stopped. */
export const isExpected = (error) => error?._tag === "AgentClosed" || /hostile|was stopped/.test(error?.message)

export const rootOf = (agent) => (agent.parent ? rootOf(agent.parent) : agent)

export class Mischief {
  /** The sends that an agent accepted from its own host's code. */
  accepted = []
  /** The agents that were closed by a call, and not by unloading. */
  closed = new WeakSet()

  #hangs = new Set()
  #callBacks = new Set()
  #isCalm = false
  #sends = 0

  constructor(dice, faults) {
    this.dice = dice
    this.faults = faults
  }

  /** Behaves one time in two, or with `rarity` more often. */
  async strike(place, agent, rarity = 1) {
    if (this.#isCalm || this.dice.below(rarity) > 0) return
    switch (this.dice.weighted(CONDUCT)) {
      case "dawdle":
        return pause(this.dice.below(8))
      case "throw":
        throw this.dice.pick([new Error(`hostile ${place}`), `hostile ${place}`])
      case "hang":
        return this.hang(place)
      case "callBack":
        return Promise.race([this.callBack(() => this.#meddle(agent)), this.hang(place)])
      case "deadlock":
        return Promise.race([
          this.dice
            .pick([agent.idle, agent.compact])()
            .catch(() => {}),
          this.hang(place),
        ])
    }
  }

  /** Makes calls into an agent that `calmly` must wait for. */
  async callBack(calls) {
    if (this.#isCalm) return
    const done = calls().catch((error) => isExpected(error) || this.faults.push(`A call back failed: ${error?.stack}`))
    this.#callBacks.add(done)
    await done
    this.#callBacks.delete(done)
  }

  async send(agent, kind, options = {}) {
    const id = `own-${this.#sends++}`
    await agent[kind](`[${id}]`, { id, ...options })
    this.accepted.push({ session: agent.id, id })
  }

  #meddle(agent) {
    return this.dice.pick([
      () => this.send(agent, "followup"),
      () => this.send(agent, "steer"),
      () => this.send(agent, "steer", { interrupt: true }),
      () => this.send(agent, "inject"),
      () => this.send(rootOf(agent), "steer"),
      () => agent.ctx.emit("meddled", {}),
      () => agent.ctx.memory("host").set({ meddled: true }),
      async () => Promise.all((await agent.asks()).map(({ id }) => agent.answer(id, true))),
      () => agent.cancel(),
      () => this.close(agent),
    ])()
  }

  close(agent) {
    this.closed.add(agent)
    return agent.close()
  }

  hang(place) {
    return new Promise((resolve) => this.#hangs.add({ place, resolve }))
  }

  /** Ends the hangs in these places, or in all. */
  release(places?) {
    for (const hang of this.#hangs) {
      if (places && !places.includes(hang.place)) continue
      this.#hangs.delete(hang)
      hang.resolve()
    }
  }

  /** Waits for something that only hangs in these places may hold up. */
  async releasing(places, promise) {
    const timer = setInterval(() => this.release(places), 5)
    return promise.finally(() => clearInterval(timer))
  }

  /** Runs a check while no new mischief begins and no call back is under way. What hangs goes on hanging. */
  async calmly(check) {
    this.#isCalm = true
    await this.releasing(["root set-up", "child set-up", "finalizer"], Promise.all(this.#callBacks))
    return check().finally(() => {
      this.#isCalm = false
    })
  }
}
