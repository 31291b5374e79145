import type { InputSchema } from "../api/schema.ts"
import { type ToolCall as EffectCall, tool as effectTool, type Tool } from "../api/tool.ts"
import { agentFacade } from "./agent.ts"
import { type Abortable, call, run as toPromise } from "./bridge.ts"
import type { Agent, ToolCall, ToolDefinition } from "./types.ts"

/** Defines a tool. Throws `InvalidInput` for a name or a schema that a provider would refuse. */
export const tool = <const S extends InputSchema>({ approval, run, ...traits }: ToolDefinition<S>): Tool =>
  effectTool<S>({
    ...traits,
    approval: typeof approval === "function" ? (input, agent) => approval(input, agentFacade(agent)) : approval,
    run:
      run &&
      ((input, effectCall) =>
        call((abortable) => run(input, new PromiseCall(effectCall, abortable)), effectCall.isUnloaded)),
  })

/** A wait that the tool has left behind rejects when the call ends, which must not bring the process down. */
const handled = <A>(promise: Promise<A>): Promise<A> => {
  promise.catch(() => {})
  return promise
}

class PromiseCall implements ToolCall {
  readonly callId: string
  readonly progress: ToolCall["progress"]
  readonly answer: string | undefined
  readonly agent: Agent
  readonly callTool: ToolCall["callTool"]
  readonly ask: ToolCall["ask"]
  readonly step: ToolCall["step"]
  readonly sleep: ToolCall["sleep"]
  readonly waitFor: ToolCall["waitFor"]
  declare readonly signal: AbortSignal
  readonly #abortable: Abortable

  /** An own property, so that a copy has it, with one getter for all calls, since making one is costly. */
  static readonly #lazy: PropertyDescriptor = {
    enumerable: true,
    get(this: PromiseCall) {
      return this.#abortable.signal
    },
  }

  constructor(
    { callId, progress, answer, agent, ask, callTool, step, sleep, waitFor }: EffectCall,
    abortable: Abortable,
  ) {
    this.callId = callId
    this.progress = progress
    this.answer = answer
    this.agent = agentFacade(agent)
    this.callTool = (name, input) => toPromise(callTool(name, input), abortable.signal)
    this.step = (name, run) => handled(toPromise(step(name, (info) => call(() => run(info)))))
    this.sleep = (name, ms) => handled(toPromise(sleep(name, ms)))
    this.waitFor = (name, options) => handled(toPromise(waitFor(name, options)))
    this.ask = (question) => toPromise(ask(question), abortable.signal)
    this.#abortable = abortable
    Object.defineProperty(this, "signal", PromiseCall.#lazy)
  }
}
