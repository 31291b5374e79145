// When a call must wait for a person. An approval covers the words that were shown and the arguments as they were then.
import * as Effect from "effect/Effect"
import type { BoundCall, Tool } from "../api/tool.ts"
import { warnOnce } from "../errors.ts"
import { checkSize, MAX_SETTING_BYTES } from "../limits.ts"
import type { CallBlock } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import { refusal } from "../session/calls.ts"
import type { Call } from "../session/state.ts"
import { convertedIn, hasSameArguments } from "./approved-arguments.ts"
import type { LiveAgent } from "./live-agent.ts"

/** What is logged in place of starting a call: its refusal, or the ask that it must wait for. */
export type Objection = Draft<"tool.finished" | "ask.opened">

/** A call whose arguments have passed its tool's schema. */
export interface Cleared {
  readonly call: Call
  readonly tool: Tool
  readonly bound: BoundCall
}

const DENIED = "The user did not approve this call. Do not try it again: find another way, or say what you need."

/** The calls that were put to a person since their agent opened. */
const asked = new WeakMap<CallBlock, Cleared>()

/** Checks a call's arguments. If this same tool has asked about the call, it gets the very arguments that it had then. */
export const bind = (call: Call, tool: Tool): Effect.Effect<BoundCall, string> => {
  const earlier = asked.get(call.block)
  return earlier?.tool === tool ? Effect.succeed(earlier.bound) : tool.bind(call.block.input)
}

/** The ask that the call must wait for, or its refusal when the answer is no or nobody can give one. */
export const objectionOfUser = (agent: LiveAgent, cleared: Cleared): Effect.Effect<Objection | undefined, string> => {
  const { call, bound } = cleared
  const { name, input } = call.block
  if (call.ask?.kind === "approval" && call.answer === false) {
    return Effect.succeed(refusal(call, call.reason ? `${DENIED}\nThe reason given: ${call.reason}` : DENIED))
  }

  const question = (): Objection | undefined => {
    const question = call.ask?.kind === "question" ? undefined : bound.question()
    return question && open(agent, call, { kind: "question", ...question })
  }
  const approval = bound.approval(agent.handle)
  if (approval === false || [agent, ...agent.ancestors].some(({ state }) => state.grants.includes(name))) {
    return Effect.succeed(question())
  }

  const shown = { text: approval === true ? `Run ${name}?` : approval, converted: convertedIn(bound, input) }
  const isApproved =
    call.shown?.text === shown.text ? hasSameArguments(cleared, shown.converted) : Effect.succeed(false)
  return Effect.map(isApproved, (isApproved) => {
    if (isApproved) return question()
    asked.set(call.block, cleared)
    if (call.shown) {
      const what = call.shown.text === shown.text ? "arguments" : "words"
      warnOnce(
        `An approval of ${name} is asked for again, as its ${what} have changed. If nothing else has, see that they do not depend on the time.`,
      )
    }
    const { approvalTimeoutMs } = cleared.tool
    const expiresAt = approvalTimeoutMs && Math.ceil(agent.host.now() + approvalTimeoutMs)
    return open(agent, call, { kind: "approval", ...shown, ...(expiresAt && { expiresAt }) })
  })
}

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
