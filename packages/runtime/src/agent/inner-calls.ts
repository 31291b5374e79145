// Calls that a running tool makes. They pass what the model's calls pass, and are logged but kept from the transcript.
import * as Effect from "effect/Effect"
import { checking } from "../api/message.ts"
import type { CallTool } from "../api/tool.ts"
import type { CallBlock } from "../log/content.ts"
import { copyOf, toJsonObject } from "../log/json.ts"
import { MAX_OVERLAP, refusal } from "../session/calls.ts"
import type { Call } from "../session/state.ts"
import type { Core } from "./core.ts"
import { execute, type Finished } from "./run-call.ts"
import { vet } from "./vet-call.ts"

/** A program can take much more than a model, so its results are cut much later. */
const MAX_INNER_CHARS = 1_000_000

const refuseDeeper: CallTool = () => Effect.fail("A tool that was called by a tool cannot call further tools.")

/** Vets and runs a call that cannot wait for an ask. */
export const attemptInner = (
  core: Core,
  call: Call,
  offered: ReadonlyArray<{ readonly name: string }>,
): Effect.Effect<Finished> =>
  Effect.flatMap(vet(core, call, offered), (verdict) => {
    if (!("type" in verdict)) return execute(core, verdict, refuseDeeper, MAX_INNER_CHARS)
    const asks = `This call needs the user, who cannot be asked from inside a tool. Call ${call.block.name} directly.`
    return Effect.succeed({ event: verdict.type === "tool.finished" ? verdict : refusal(call, asks), blobs: [] })
  })

/** How the tool of one call calls others. */
export const innerCalls = (core: Core, outer: CallBlock): CallTool => {
  let count = 0
  let slots: Effect.Semaphore | undefined

  const run = (block: CallBlock) =>
    Effect.gen(function* () {
      const { id: call, name, input } = block
      yield* core.whileOpen(() => core.log({ type: "inner.started", outer: outer.id, call, name, input }))
      const offered = core.state.header.tools.filter((tool) => tool.name !== outer.name)
      const { event, blobs } = yield* attemptInner(core, { block, status: "running" }, offered)
      yield* core.record(() => core.journal.append([{ ...event, type: "inner.finished", outer: outer.id }], blobs))
      return { content: copyOf(event.content), isError: event.isError }
    })

  return (name, input = {}) =>
    Effect.flatMap(
      checking(
        (): CallBlock => ({
          type: "call",
          id: `${outer.id}_${++count}`,
          name: String(name),
          input: toJsonObject(input, "the arguments"),
        }),
      ),
      (block) => {
        slots ??= Effect.unsafeMakeSemaphore(MAX_OVERLAP)
        return slots.withPermits(core.registry.tool(name)?.concurrent ? 1 : MAX_OVERLAP)(run(block))
      },
    )
}
