// All that stands between a model's call and its tool: the registry, the schema, hooks, and asks.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { messageOf } from "../errors.ts"
import type { ToolSpec } from "../log/records.ts"
import { refusal } from "../session/calls.ts"
import { spill } from "../session/spill.ts"
import type { Call } from "../session/state.ts"
import { bind, type Cleared, type Objection, objectionOfUser } from "./approval.ts"
import type { LiveAgent } from "./live-agent.ts"
import { denialOf } from "./tool-hooks.ts"

/** A refusal is never cut shorter than this, so that the runtime's own messages stay whole. */
const SHORTEST_REFUSAL = 2000

type Offered = ReadonlyArray<{ readonly name: string }>

/** Clears a call to run, or objects to it. A refusal is cut like any result, since it may quote arguments or an error. */
export const vet = (agent: LiveAgent, call: Call, offered: Offered): Effect.Effect<Cleared | Objection> =>
  Effect.matchCause(verdictOn(agent, call, offered), {
    onFailure: (cause) => cut(agent, refusal(call, whyUnchecked(Cause.squash(cause)))),
    onSuccess: (verdict) => ("type" in verdict ? cut(agent, verdict) : verdict),
  })

const cut = ({ settings }: LiveAgent, objection: Objection): Objection =>
  objection.type === "tool.finished"
    ? {
        ...objection,
        content: spill(objection.content, Math.max(settings.maxOutputChars, SHORTEST_REFUSAL), undefined).content,
      }
    : objection

const verdictOn = Effect.fnUntraced(function* (
  agent: LiveAgent,
  call: Call,
  offered: Offered,
): Effect.fn.Return<Cleared | Objection, unknown> {
  const { name, malformed } = call.block
  const tool = offered.some((spec) => spec.name === name) ? agent.registry.tool(name) : undefined
  if (tool === undefined) return refusal(call, whyMissing(agent, name, offered))
  if (malformed !== undefined)
    return refusal(call, `The call did not run. ${malformed}\nSend it again, whole or in parts.`)

  const bound = yield* Effect.mapError(
    bind(call, tool),
    (problems) => `Invalid arguments for ${name}: ${problems}. ${unknownIn(call, tool)}Correct them and call it again.`,
  )

  const target = tool.proxy?.target?.(bound.json).name
  if (target !== undefined && !agent.registry.wouldInherit(target, tool)) {
    return refusal(call, `This agent may not use ${target}. Do without it.`)
  }

  const cleared = { call, tool, bound }
  const denial = yield* denialOf(agent, cleared)
  if (denial !== undefined) return { ...refusal(call, denial), hook: "denied" as const }
  return (yield* objectionOfUser(agent, cleared)) ?? cleared
})

/** Names the arguments that the tool does not take, since a schema's errors seldom point out a misspelt one. */
const unknownIn = ({ block }: Call, { schema }: ToolSpec): string => {
  const known = Object.keys(schema.properties ?? {})
  const unknown = Object.keys(block.input).filter((key) => !known.includes(key))
  return known.length > 0 && unknown.length > 0 ? `It takes ${known.join(", ")}, and not ${unknown.join(", ")}. ` : ""
}

const whyUnchecked = (error: unknown): string =>
  typeof error === "string" ? error : `The call did not run, because checking it failed: ${messageOf(error)}`

const whyMissing = ({ registry }: LiveAgent, name: string, offered: Offered): string => {
  if (registry.isReserved(name)) {
    return `DELEGATED_CALLER: a subagent may not use ${name}. Do without it, and say in your answer what you needed.`
  }
  const available = offered.filter((spec) => registry.tool(spec.name)).map((spec) => spec.name)
  const remedy = available.length > 0 ? `Use one of: ${available.join(", ")}.` : "Answer without tools."
  return `There is no tool named ${name}. ${remedy}`
}
