// The agent of the pinned session that waits, and what it leaves in a database that an export does not carry.
import * as Effect from "effect/Effect"
import { tool } from "wakeline"

export const HOUR = 3_600_000

/** The time on the test clock when the session begins. It is left an hour later. */
export const START = Date.UTC(2027, 0, 1)

const define = (name, traits, run) =>
  tool({ name, description: name, input: { type: "object" }, durable: true, ...traits, run })

export const waiter = (onCharge = () => "charged again") => ({
  system: "A scripted model plays this session, which waits.",
  tools: [
    define("nap", {}, async (_, { step, sleep, waitFor }) => {
      await step("fail", () => Promise.reject(new Error("Declined."))).catch(() => {})
      await sleep("nap", HOUR)
      return waitFor("woken")
    }),
    define("quick", { background: true }, () => "done"),
    define("ship", { background: true }, async ({ order }, { step, waitFor }) => {
      const charge = await step("charge", onCharge)
      return `${charge}, ${await waitFor(`shipped:${order}`, { timeoutMs: 1000 * HOUR })}`
    }),
    define("refund", { approval: true, background: true }, () => "refunded"),
  ],
})

export const SHARED = { diet: "vegan", visits: { n: 2 } }

/** Each sends a command to the session as it is left. */
export const commandsFor = (runtime, ask) => [
  () => runtime.answer("w", ask.id, true, { by: "ann", reason: "Fair." }),
  () => runtime.signal("w", "shipped:1", "parcel", { id: "mailed" }),
  () => runtime.edit("w", "timer", "Edited by mail."),
  () => runtime.withdraw("w", "mistake"),
  () => runtime.schedule("w", { key: "mailed", cron: "0 12 * * *", content: "Set by mail." }),
  () => runtime.unschedule("w", "doomed"),
  () => runtime.cancel("w.child"),
  () => runtime.wake("w"),
]

/** Leaves shared memory, and each kind of command in the mail. `store` opens the runtime's database a second time. */
export const leaveCommands = async (runtime, store) => {
  await runtime.shared("user:ann").set(SHARED)
  const [ask] = (await runtime.inspect("w")).asks

  // An owner that never reads its mail. The senders wait for it until their runtime closes.
  await Effect.gen(function* () {
    const { claim, release, mail } = yield* store
    const lease = yield* claim("w")
    for (const send of commandsFor(runtime, ask)) {
      const { length } = yield* mail("w")
      send().catch(() => {})
      while ((yield* mail("w")).length === length) yield* Effect.sleep(10)
    }
    yield* Effect.promise(() => runtime.close())
    yield* release(lease)
  }).pipe(Effect.scoped, Effect.runPromise)
}
