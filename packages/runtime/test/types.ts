// Calls that must compile, and calls that must not. `tsc` checks this file, and nothing runs it.
import { expectTypeOf } from "vitest"
import { z } from "zod"
import { createRuntime, type Json, type Runtime, tool } from "../src/index.ts"

declare const someName: string
declare const someJson: Json

const runtime = await createRuntime({
  db: ":memory:",
  agents: {
    support: async ({ user }: { user: string }) => ({ system: user, permissions: "full" }),
    loose: ({ anything }) => ({ system: anything, use: [(ctx) => ctx.agent.id] }),
    tiered: ({ plan, tags }: { plan: "free" | "pro"; tags: Array<string> }) => ({ system: `${plan} ${tags}` }),
    plain: { permissions: "read-only" },
  },
})
runtime satisfies Runtime

await runtime.send("s", "steer", "Hi")
await runtime.send("s", "followup", "Hi", { definition: "support", params: { user: "ann" }, user: "ann" })
await runtime.send("s", "followup", "Hi", { definition: "loose", params: { anything: 1 } })
await runtime.send("s", "followup", "Hi", { definition: someName, params: { other: 1 } })
await runtime.send("s", "followup", "Hi", { definition: "support", params: someJson })
await runtime.agent({ definition: "tiered", params: { plan: "pro", tags: ["new"] } })
await runtime.agent({ id: "s", params: { user: "ann" } })
// @ts-expect-error: there is no such definition
await runtime.send("s", "followup", "Hi", { definition: "suport" })
// @ts-expect-error: the user is a string
await runtime.using("s", () => {}, { definition: "support", params: { user: 7 } })
// @ts-expect-error: the user is missing
await runtime.agent({ definition: "support", params: {} })

const typed = await runtime.send("s", "followup", "Hi", { definition: "plain", output: z.object({ n: z.number() }) })
expectTypeOf((await typed.result()).output).toEqualTypeOf<{ n: number } | undefined>()

for await (const event of runtime.events("s")) expectTypeOf(event.seq).toBeNumber()
for await (const event of runtime.events("s", { deltas: true })) if (event.type === "text.delta") event.text

const sender = await createRuntime({ db: ":memory:" })
await sender.send("s", "followup", "Hi", { definition: "known elsewhere" })

const traits = { name: "order", description: "Finds an order.", input: z.object({}) }
tool({ ...traits, run: async () => ({ id: 7, lines: [{ item: "socks" }] }) })
// @ts-expect-error: content is text or blocks
tool({ ...traits, run: async () => ({ content: 7 }) })
