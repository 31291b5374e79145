// All that stands between a model's call and its tool: the registry, the schema, hooks, and asks.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { CallInfo } from "../api/context.ts"
import type { BoundCall, Tool } from "../api/tool.ts"
import { messageOf } from "../errors.ts"
import type { CallBlock } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { copyOf } from "../log/json.ts"
import type { Ask } from "../log/records.ts"
import { refusal } from "../session/calls.ts"
import type { Call } from "../session/state.ts"
import type { Core } from "./core.ts"
import { invoke } from "./registry.ts"

/** A call that may run. */
export interface Cleared {
  readonly call: Call
  readonly tool: Tool
  readonly bound: BoundCall
}

export type Objection = Draft<"tool.finished" | "ask.opened">

/** Gives `false` when it has logged a refusal or an ask instead. */
export const vetCall = (core: Core, call: Call): Effect.Effect<Cleared | false> =>
  Effect.map(vet(core, call, core.state.header.tools), (verdict) => {
    if (!("type" in verdict)) return verdict
    core.log(verdict)
    return false
  })

export const callInfo = (core: Core, { id, name, input }: CallBlock): CallInfo => ({
  agent: core.handle,
  callId: id,
  name,
  input: copyOf(input),
})

export const vet = Effect.fnUntraced(
  function* (
    core: Core,
    call: Call,
    offered: ReadonlyArray<{ readonly name: string }>,
  ): Effect.fn.Return<Cleared | Objection, unknown> {
    const { name, input, malformed } = call.block
    const tool = offered.some((spec) => spec.name === name) ? core.registry.tool(name) : undefined
    if (tool === undefined) return refusal(call, whyMissing(core, name, offered))
    if (malformed !== undefined) {
      return refusal(
        call,
        `The call did not run: its arguments are unusable. ${malformed} Send it again, whole or in parts.`,
      )
    }

    const bound = yield* Effect.mapError(
      tool.bind(input),
      (problems) => `Invalid arguments for ${name}: ${problems}. Correct them and call it again.`,
    )

    for (const { beforeTool } of core.registry.lineage.flatMap(({ hooks }) => hooks.items)) {
      const verdict = beforeTool && (yield* invoke(() => beforeTool(callInfo(core, call.block))))
      if (verdict?.deny !== undefined) {
        return { ...refusal(call, `The call was denied: ${verdict.deny}`), hook: "denied" as const }
      }
    }
    return objectionOfUser(core, call, bound) ?? { call, tool, bound }
  },
  (vetting, _core, call) =>
    Effect.catchAllCause(vetting, (cause) => Effect.succeed(refusal(call, whyUnchecked(Cause.squash(cause))))),
)

const whyUnchecked = (error: unknown): string =>
  typeof error === "string" ? error : `The call did not run, because checking it failed: ${messageOf(error)}`

const whyMissing = ({ registry }: Core, name: string, offered: ReadonlyArray<{ readonly name: string }>): string => {
  if (registry.isReserved(name)) {
    return `DELEGATED_CALLER: a subagent may not use ${name}. Do without it, and say in your answer what you needed.`
  }
  const available = offered.filter((spec) => registry.tool(spec.name)).map((spec) => spec.name)
  const remedy = available.length > 0 ? `Use one of: ${available.join(", ")}.` : "Answer without tools."
  return `There is no tool named ${name}. ${remedy}`
}

/** The ask that the call must wait for, or its refusal when the answer is no or nobody can give one. */
const objectionOfUser = (core: Core, call: Call, bound: BoundCall): Objection | undefined => {
  const { id, name } = call.block
  const approval = bound.approval(core.handle)
  const granted = [core, ...core.ancestors].some(({ state }) => state.grants.includes(name))

  if (call.ask?.kind === "approval" && call.answer === false) {
    return refusal(
      call,
      "The user did not approve this call. Do not try it again: find another way, or say what you need.",
    )
  }
  if (approval !== false && !granted && call.ask === undefined) {
    return open(core, call, {
      id: `approval-${id}`,
      kind: "approval",
      text: approval === true ? `Run ${name}?` : approval,
    })
  }
  const question = call.ask?.kind === "question" ? undefined : bound.question()
  return question && open(core, call, { id: `question-${id}`, kind: "question", ...question })
}

const open = (core: Core, call: Call, ask: Omit<Ask, "call" | "tool">): Objection => {
  const isChild = core.parent !== undefined
  if (core.settings.interactive && (!isChild || ask.kind === "approval")) {
    const id = isChild ? `${ask.id}@${core.id}` : ask.id
    return { type: "ask.opened", ...ask, id, call: call.block.id, tool: call.block.name }
  }
  const need = ask.kind === "approval" ? `This call needs approval (${ask.text})` : "This question needs the user"
  const who = isChild ? `DELEGATED_CALLER: ${need}, and a subagent cannot ask.` : `${need}, and nobody is here to ask.`
  return refusal(call, `${who} Go on without it, and say in your answer what you needed.`)
}
