// The part of `record.ts` that records session "w", which has waited in every way and is left waiting in every way.
import { createRuntime } from "wakeline"
import { testClock } from "wakeline/testing"
import { sqliteStore } from "../../packages/runtime/src/log/sqlite/store.ts"
import { HOUR, leaveCommands, START, waiter } from "./waiter.ts"

/** Gives the session's export, from before the commands. `replies` is the queue that the model answers from. */
export const recordWaits = async (db, model, replies) => {
  const clock = testClock(START)
  const runtime = await createRuntime({ db, model, clock, agents: { waiter: waiter(() => "charged once") } })
  const open = (options?) => runtime.agent({ id: "w", definition: "waiter", user: "ann", ...options })
  const call = async (agent, name, input = {}) => {
    replies.push({ thinking: "", calls: [{ name, input }] })
    await agent.followup(`Call ${name}.`)
    await agent.idle()
  }

  let agent = await open()
  await agent.schedule({ key: "once", cron: "30 1 * * *", timeZone: "Europe/Berlin", content: "Tick." })
  await agent.followup("The time has come.", { at: START + HOUR / 4 })
  await call(agent, "nap")
  await agent.close()

  agent = await open({ policy: { maxRepeats: 7 } })
  await clock.advance(HOUR)
  await runtime.signal("w", "woken", "rested", { id: "taken" })
  await agent.idle()
  await runtime.unschedule("w", "once")
  await call(agent, "quick")

  await runtime.signal("w", "shipped:2", "early parcel", { id: "kept" })
  await call(agent, "ship", { order: 1 })
  await call(agent, "refund")
  await call(await agent.spawn({ id: "w.child" }), "nap")
  await agent.schedule({ key: "daily", cron: "0 9 * * *", content: "Report." })
  await agent.schedule({ key: "doomed", cron: "0 10 * * *", content: "Removed by mail." })
  await agent.followup("Remind me.", { id: "timer", at: START + 3 * HOUR })
  await agent.followup("Withdrawn by mail.", { id: "mistake", at: START + 4 * HOUR })
  await agent.close()

  const lines = []
  for await (const line of runtime.export("w")) lines.push(line)
  await leaveCommands(runtime, sqliteStore({ path: db }))
  return lines.join("")
}
