// Hosts the team: one session that reports on a schedule, and a new one for each request of the reader's.
import { randomUUID } from "node:crypto"
import {
  type AgentOptions,
  createRuntime,
  type Extension,
  type Runtime,
  type RuntimeOptions,
  type Schedule,
} from "wakeline"
import { reportTeam } from "./team.ts"

export const REQUEST = "Write this week's sales report."

/** All sessions have this user, so they share one memory. */
const user = "reader"

export interface DeskOptions extends Pick<RuntimeOptions, "db" | "model" | "clock"> {
  readonly csv: string
  /** Gets each scheduled report at least once. Without it, this process leaves the schedule to another. */
  readonly deliver?: ((report: string) => unknown) | undefined
  /** Gets a line for each call. */
  readonly trace?: (line: string) => void
}

/** A runtime that knows the team. */
export const openDesk = ({ csv, deliver, trace, ...options }: DeskOptions): Promise<Runtime> => {
  const showCalls: Extension = ({ agent, on }) =>
    on((event) => event.type === "tool.started" && trace?.(`${"  ".repeat(agent.depth)}${event.name}`))
  const postReports: Extension = ({ subscribe }) =>
    subscribe({
      name: "reports",
      types: ["turn.ended"],
      handle: ({ reason, text, error }) => deliver?.(reason === "completed" ? text : `No report: ${error ?? reason}`),
    })

  const team = reportTeam(csv)
  const teamWith = (...more: ReadonlyArray<Extension>): AgentOptions => ({
    ...team,
    use: [...(team.use ?? []), showCalls, (ctx) => ctx.descendants(showCalls), ...more],
  })
  return createRuntime({
    ...options,
    agents: { request: teamWith(), weekly: teamWith(postReports) },
    resume: deliver !== undefined && (({ definition }) => definition === "weekly"),
  })
}

/** Safe at every start: an unchanged schedule stays as it is. */
export const subscribeReader = (runtime: Runtime, cron: string, timeZone: string): Promise<Schedule> =>
  runtime.using("weekly", (agent) => agent.schedule({ key: "weekly", cron, timeZone, content: REQUEST }), {
    definition: "weekly",
    user,
  })

/** Gives the team's answer to one message, in a session of its own. */
export const ask = async (runtime: Runtime, message: string): Promise<string> => {
  const sent = await runtime.send(randomUUID(), "followup", message, { definition: "request", user })
  const { reason, text, error } = await sent.result()
  if (reason !== "completed") throw new Error(error ?? reason)
  return text
}
