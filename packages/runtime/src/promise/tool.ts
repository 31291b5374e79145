import type { InputSchema } from "../api/schema.ts"
import { tool as effectTool, type Tool } from "../api/tool.ts"
import { agentFacade } from "./agent.ts"
import { call, run as toPromise } from "./bridge.ts"
import type { ToolDefinition } from "./types.ts"

/** Defines a tool. Throws `InvalidInput` for a name or a schema that a provider would refuse. */
export const tool = <const S extends InputSchema>({ approval, run, ...traits }: ToolDefinition<S>): Tool =>
  effectTool<S>({
    ...traits,
    approval: typeof approval === "function" ? (input, agent) => approval(input, agentFacade(agent)) : approval,
    run:
      run &&
      ((input, { callId, agent, progress, answer, callTool }) =>
        call((abortable) =>
          run(input, {
            callId,
            progress,
            answer,
            agent: agentFacade(agent),
            callTool: (name, args) => toPromise(callTool(name, args), abortable.signal),
            get signal() {
              return abortable.signal
            },
          }),
        )),
  })
