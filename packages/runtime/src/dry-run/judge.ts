// What today's code makes of a logged call, short of running it.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { Cleared } from "../agent/approval.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import { denialOf } from "../agent/tool-hooks.ts"
import { messageOf } from "../errors.ts"
import type { Call } from "../session/state.ts"

/** `approval` has the words that a person would be shown. It is `undefined` for a placeholder, or under a session grant. */
export type Judgement =
  | { readonly kind: "missing" | "invalid" | "denied"; readonly why: string }
  | { readonly kind: "allowed"; readonly cleared: Cleared; readonly approval: string | false | undefined }

/** Takes a call past the registry, the schema and, if `hooks`, those. A check that throws is a denial, as it is live. */
export const judge = (agent: LiveAgent, call: Call, hooks = true): Effect.Effect<Judgement> =>
  Effect.catchAllCause(examine(agent, call, hooks), (cause) =>
    Effect.succeed<Judgement>({ kind: "denied", why: `Checking it failed: ${messageOf(Cause.squash(cause))}` }),
  )

const examine = Effect.fnUntraced(function* (
  agent: LiveAgent,
  call: Call,
  hooks: boolean,
): Effect.fn.Return<Judgement, unknown> {
  const { name, input } = call.block
  const tool = agent.registry.tool(name)
  if (tool === undefined) return { kind: "missing", why: `There is no tool named ${name}.` }

  const bound = yield* Effect.merge(tool.bind(input))
  if (typeof bound === "string") return { kind: "invalid", why: `Its arguments are invalid: ${bound}.` }
  const why = hooks ? yield* denialOf(agent, { call, tool, bound }) : undefined
  if (why !== undefined) return { kind: "denied", why }

  const isGranted = [agent, ...agent.ancestors].some(({ state }) => state.grants.includes(name))
  const need = isGranted || tool.isPlaceholder ? undefined : bound.approval(agent.handle)
  const approval = need === true ? `Run ${name}?` : need
  return { kind: "allowed", cleared: { call, tool, bound }, approval }
})
