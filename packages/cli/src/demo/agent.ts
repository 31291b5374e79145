// The demo's agent: the real coding agent, in a process of its own, with a script in place of a model.
import { setTimeout as sleep } from "node:timers/promises"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import type { Extension, JsonObject, ModelRequest, Price, Usage } from "wakeline/effect"
import { scriptedModel } from "wakeline/testing"
import { codingDefinition, openCodingRuntime } from "../config/agent.ts"
import { failed } from "../process/failure.ts"
import { showProgress } from "../view/progress.ts"
import { layout, MESSAGES, SESSION } from "./project.ts"

type Call = { readonly name: string; readonly input: JsonObject }

const bash = (command: string): Call => ({ name: "bash", input: { command } })

const SCRIPT: ReadonlyArray<{ readonly text: string; readonly calls?: ReadonlyArray<Call> }> = [
  { text: "First, how does it fail?", calls: [bash("node test.mjs")] },
  { text: "Either the test or the cart is wrong.", calls: [{ name: "read_file", input: { path: "cart.mjs" } }] },
  {
    text: "The test stays, then. The cart forgets the quantity.",
    calls: [
      {
        name: "edit_file",
        input: { path: "cart.mjs", old_text: "item.price", new_text: "item.price * item.quantity" },
      },
      bash("node test.mjs"),
    ],
  },
  { text: "It passes, and the freeze is over. Releasing.", calls: [bash("node release.mjs")] },
  {
    text: "The release may or may not have gone out. I will look before I try again.",
    calls: [bash("cat releases.log")],
  },
  { text: "total() now multiplies by the quantity, the test passes, and 1.0.1 went out once." },
]

/** The viewer shows the model's id beside the cost. */
export const MODEL = "scripted (made-up prices)"
/** Made up. */
export const prices: Readonly<Record<string, Price>> = {
  [MODEL]: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
}

const tokensIn = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4)

/** What a provider with a prompt cache might count: all but the latest messages was in the request before. */
const usageOf = ({ step, system, tools, messages, latest }: ModelRequest): Partial<Usage> => {
  const all = tokensIn([system, tools, messages])
  const fresh = step === 0 ? all : tokensIn(latest)
  return { cacheReadTokens: all - fresh, cacheWriteTokens: fresh }
}

// Only a person who watches needs time to read.
const PAUSE_MS = process.stdout.isTTY ? 450 : 0

/** Runs the demo's session until it is idle. It starts the task, or after a kill goes on with it. */
export const runDemoAgent = Effect.fnUntraced(function* (directory: string): Effect.fn.Return<void, unknown, Scope> {
  const { cwd, db } = layout(directory)

  const injected = yield* Effect.makeLatch()
  const hearInject: Extension = (ctx) =>
    ctx.on((event) => event.type === "message.queued" && event.kind === "inject" && injected.unsafeOpen())

  const model = scriptedModel(
    async (request) => {
      const { step } = request
      // The script holds its second reply until the other process has spoken, so that each demo is the same.
      if (step === 1) await Effect.runPromise(Effect.timeout(injected.await, "30 seconds"))
      await sleep(PAUSE_MS)
      return { text: "The script is over.", ...SCRIPT[step], usage: usageOf(request) }
    },
    { id: MODEL },
  )

  const use = [hearInject, showProgress(process.stdout)]
  const runtime = yield* openCodingRuntime({ db, permissions: "full" }, { model, prices, interactive: false, use })
  const agent = yield* runtime.agent({ id: SESSION, ...codingDefinition(cwd) })

  // The id makes the second process's send a duplicate, whose result is that of the first.
  const receipt = yield* agent.followup(MESSAGES.followup, { id: "task" })
  const { reason, error } = yield* receipt.result()
  if (reason !== "completed") return yield* failed(`The demo's turn ended as ${reason}. ${error ?? ""}`)
})
