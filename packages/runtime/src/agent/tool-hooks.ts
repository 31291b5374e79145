// Runs the hooks around a call. Those of the root come first before it, and last after it.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { CallInfo, Hooks } from "../api/context.ts"
import { messageOf } from "../errors.ts"
import { copyOf } from "../log/json.ts"
import type { Cleared } from "./approval.ts"
import type { LiveAgent } from "./live-agent.ts"
import { invoke } from "./registry.ts"
import { contentOf, failed, type Outcome } from "./tool-output.ts"

const hooksOf = <Name extends keyof Hooks>({ registry }: LiveAgent, name: Name): Array<NonNullable<Hooks[Name]>> =>
  registry.lineage
    .flatMap(({ hooks }) => hooks.items.map((each) => each[name]))
    .filter((hook): hook is NonNullable<Hooks[Name]> => Boolean(hook))

/** Hooks see the arguments as the tool takes them, and for a proxy the call that it passes on. Each gets its own copy. */
const callInfo = (agent: LiveAgent, { call, tool, bound }: Cleared): CallInfo => {
  const { name, input } = tool.proxy?.target?.(bound.json) ?? { name: call.block.name, input: bound.json }
  return { agent: agent.handle, callId: call.block.id, name, input: copyOf(input) }
}

/** Runs the `beforeTool` hooks, and gives what the model is told if one denies the call. */
export const denialOf = Effect.fnUntraced(function* (
  agent: LiveAgent,
  cleared: Cleared,
): Effect.fn.Return<string | undefined, unknown> {
  for (const hook of hooksOf(agent, "beforeTool")) {
    const verdict = yield* invoke(() => hook(callInfo(agent, cleared)))
    if (verdict?.deny !== undefined) return `The call was denied: ${verdict.deny}`
  }
  return undefined
})

/** Wraps a run in the `aroundTool` hooks. Not in a check, a rerun or a replay, which must leave no checkpoints behind. */
export const aroundTool = (
  agent: LiveAgent,
  cleared: Cleared,
  run: Effect.Effect<unknown, unknown>,
): Effect.Effect<unknown, unknown> =>
  agent.host.isScratch
    ? run
    : hooksOf(agent, "aroundTool").reduceRight(
        (inner, hook) => hook({ ...callInfo(agent, cleared), name: cleared.tool.name }, cleared.tool, inner),
        run,
      )

/** Runs the `afterTool` hooks. One may be there to keep something from the model, so a failure withholds the result. */
export const afterTool = (agent: LiveAgent, cleared: Cleared, first: Outcome): Effect.Effect<Outcome> => {
  const hooks = hooksOf(agent, "afterTool").reverse()
  if (hooks.length === 0) return Effect.succeed(first)

  return Effect.reduce(hooks, first, (outcome, hook) =>
    Effect.map(
      invoke(() => hook({ ...callInfo(agent, cleared), content: outcome.content, isError: outcome.isError })),
      (verdict): Outcome =>
        verdict
          ? {
              ...outcome,
              content: verdict.content === undefined ? outcome.content : contentOf(verdict.content),
              isError: Boolean(verdict.isError ?? outcome.isError),
              hook: "changed",
            }
          : outcome,
    ),
  ).pipe(
    Effect.catchAllCause((cause) =>
      Effect.succeed(
        failed(`The call ran, but its result was withheld because a hook failed: ${messageOf(Cause.squash(cause))}`),
      ),
    ),
  )
}
