// When a call must wait for a person. An approval covers the words that were shown and the arguments as they were then.
import { hash } from "node:crypto"
import { inspect, isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import type { BoundCall, Tool } from "../api/tool.ts"
import { checkSize, MAX_SETTING_BYTES } from "../limits.ts"
import type { JsonObject } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { isJsonObject } from "../log/json.ts"
import { refusal } from "../session/calls.ts"
import type { Call } from "../session/state.ts"
import { inRealTime } from "../time.ts"
import type { LiveAgent } from "./live-agent.ts"

export type Objection = Draft<"tool.finished" | "ask.opened">

/** A call whose arguments have passed its tool's schema. */
export interface Cleared {
  readonly call: Call
  readonly tool: Tool
  readonly bound: BoundCall
}

type Digests = Readonly<Record<string, string>>

/** The ask that the call must wait for, or its refusal when the answer is no or nobody can give one. */
export const objectionOfUser = Effect.fnUntraced(function* (
  agent: LiveAgent,
  cleared: Cleared,
): Effect.fn.Return<Objection | undefined, string> {
  const { call, bound } = cleared
  const { name, input } = call.block
  if (call.ask?.kind === "approval" && call.answer === false) {
    return refusal(
      call,
      "The user did not approve this call. Do not try it again: find another way, or say what you need.",
    )
  }

  const approval = bound.approval(agent.handle)
  if (approval !== false && ![agent, ...agent.ancestors].some(({ state }) => state.grants.includes(name))) {
    const shown = { text: approval === true ? `Run ${name}?` : approval, converted: convertedIn(bound, input) }
    if (call.shown?.text !== shown.text || !(yield* hasSameArguments(cleared, shown.converted))) {
      return open(agent, call, { kind: "approval", ...shown })
    }
  }
  const question = call.ask?.kind === "question" ? undefined : bound.question()
  return question && open(agent, call, { kind: "question", ...question })
})

const WHOLE = { depth: null, sorted: true, maxArrayLength: null, maxStringLength: null } as const

/** A digest of each argument that the tool gets otherwise than the model gave it. They need not be JSON any more. */
const convertedIn = (bound: BoundCall, given: JsonObject): Digests => {
  const passed = isJsonObject(bound.input) ? bound.input : { "": bound.input }
  const changed = Object.keys({ ...given, ...passed }).filter(
    (key) => !isDeepStrictEqual(Reflect.get(passed, key), given[key]),
  )
  return Object.fromEntries(
    changed.map((key) => [key, hash("sha256", inspect(Reflect.get(passed, key), WHOLE)).slice(0, 16)]),
  )
}

const differences = (one: Digests, other: Digests): ReadonlyArray<string> =>
  Object.keys({ ...one, ...other }).filter((key) => one[key] !== other[key])

/** A default that is new each time, such as a random id or the time, could never be approved, so it is left out. */
const hasSameArguments = Effect.fnUntraced(function* (
  { call, tool }: Cleared,
  now: Digests,
): Effect.fn.Return<boolean, string> {
  // Format 1 kept only the words.
  const changed = differences(call.shown?.converted ?? now, now)
  if (changed.length === 0) return true

  yield* inRealTime(Effect.sleep("2 millis"))
  const fickle = differences(now, convertedIn(yield* tool.bind(call.block.input), call.block.input))
  return changed.every((key) => fickle.includes(key))
})

const open = (
  agent: LiveAgent,
  call: Call,
  ask: Omit<Draft<"ask.opened">, "type" | "id" | "call" | "tool">,
): Objection => {
  const { id, name } = call.block
  const isChild = agent.parent !== undefined
  checkSize(Buffer.byteLength(JSON.stringify(ask)), MAX_SETTING_BYTES, `Its ${ask.kind}`, "Ask in fewer words.")

  if (agent.settings.interactive && (!isChild || ask.kind === "approval")) {
    // An answer to the earlier ask, repeated or late, must not pass for one to this.
    const again = call.shown && ask.kind === "approval" ? `-${agent.state.seq}` : ""
    return {
      type: "ask.opened",
      ...ask,
      id: `${ask.kind}-${id}${again}${isChild ? `@${agent.id}` : ""}`,
      call: id,
      tool: name,
    }
  }
  const need = ask.kind === "approval" ? `This call needs approval (${ask.text})` : "This question needs the user"
  const who = isChild ? `DELEGATED_CALLER: ${need}, and a subagent cannot ask.` : `${need}, and nobody is here to ask.`
  return refusal(call, `${who} Go on without it, and say in your answer what you needed.`)
}
