// The tools that a model delegates with.
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Agent } from "../api/agent.ts"
import { type Tool, type ToolOutput, tool } from "../api/tool.ts"
import { InvalidInput, type WakelineError } from "../errors.ts"
import type { Assignment, Role } from "./assignment.ts"
import type { Delegation } from "./delegation.ts"
import { backgroundTasks, roleOf } from "./ledger.ts"
import { report } from "./report.ts"
import { delegatedBy } from "./worker.ts"

const DESCRIPTION_LENGTH = 80
const STARTED = "Started. Its result will come as a message: do other work, or end your turn."

// With `Schema.optional`, a wrong value would get a second complaint: that it is not undefined.
const optional = <A>(schema: Schema.Schema<A>) => Schema.optionalWith(schema, { exact: true })
const text = (description: string) => Schema.String.annotations({ description })
const flag = (description: string) => optional(Schema.Boolean.annotations({ description }))
const only = <Fields extends Schema.Struct.Fields>(fields: Fields) =>
  Schema.Struct(fields).annotations({ parseOptions: { onExcessProperty: "error" } })

const TaskInput = only({
  prompt: text("The whole job, with all that it needs to know and what it should report"),
  description: optional(text("A few words that name the job")),
  agent: optional(text("A named agent to do it")),
  background: flag("Return at once. The result comes later, as a message"),
  fork: flag("Start it from this conversation"),
  resume: optional(text("The id of an earlier subagent, which takes this job with all that it remembers")),
})

const ControlInput = only({
  action: Schema.Literal("list", "steer", "stop").annotations({ description: "What to do" }),
  id: optional(text("The subagent to steer or stop")),
  message: optional(text("What to tell it, for steer")),
})

const refuse = (message: string): InvalidInput => new InvalidInput({ message })

const headline = (words: string): string =>
  words.trim().replace(/\s+/g, " ").slice(0, DESCRIPTION_LENGTH).toWellFormed()

/** `task`, for agents down to `maxDepth`. */
export const taskTool = (delegation: Delegation, maxDepth: number): Tool =>
  tool({
    name: "task",
    writes: false,
    description:
      "Hand a self-contained job to a subagent, which has your tools but does not see this conversation and cannot " +
      "ask the user. You get only its final answer and its id. Tasks in one reply run in parallel, so do not let " +
      "them change the same things.",
    input: TaskInput,
    concurrent: true,
    idempotent: true,
    maxDepth,
    run: (input, { agent, callId }) =>
      Effect.gen(function* () {
        const { prompt, description, resume, fork, background } = input
        const role = yield* roleFor(agent, input)
        const assignment = yield* assign({ call: callId, prompt, description, role, child: resume || undefined, fork })
        if (!background) return yield* awaitReport(delegation, agent, assignment)

        const child = yield* delegation.background(agent, assignment)
        return { content: `${STARTED}\n\n[subagent ${child}]`, details: { child } }
      }),
  })

/** `research`, for agents down to `maxDepth`. */
export const researchTool = (delegation: Delegation, maxDepth: number): Tool =>
  tool({
    name: "research",
    writes: false,
    description:
      "Have a read-only subagent answer a question that takes reading several files. You get a brief answer with " +
      "file:line references, and what it read stays out of your context. Calls in one reply run in parallel.",
    input: only({ task: text("The question, with all that is needed to understand it") }),
    concurrent: true,
    idempotent: true,
    maxDepth,
    run: ({ task }, { agent, callId }) =>
      Effect.flatMap(assign({ call: callId, prompt: task, role: { kind: "research" } }), (assignment) =>
        awaitReport(delegation, agent, assignment),
      ),
  })

/** `subagents`, which lists, steers and stops the caller's running children. */
export const controlTool = (maxDepth: number): Tool =>
  tool({
    name: "subagents",
    writes: false,
    description: "List your running background subagents, send one a message for its next step, or stop one.",
    input: ControlInput,
    idempotent: true,
    maxDepth,
    run: ({ action, id, message }, { agent, callId }) =>
      Effect.gen(function* () {
        if (action === "list") return list(agent)
        if (!id) return yield* refuse(`Give the id of the subagent to ${action}.`)

        const delegated = delegatedBy(agent).get(id)
        if (delegated === undefined) return yield* roleOf(agent, id) ? hasEnded(id) : isUnknown(id)
        const worker = yield* delegated.worker
        if (action === "stop") {
          yield* Effect.zipRight(worker.stop, backgroundTasks.ended(agent, delegated.assignment.call))
          return "It has stopped. What it had so far follows as a message."
        }

        if (!message?.trim()) return yield* refuse("Give the message to steer it with.")
        const taken = yield* worker.steer(message, callId)
        return taken ? "Sent. It reads the message at its next step." : yield* hasEnded(id)
      }),
  })

const isUnknown = (id: string): InvalidInput =>
  refuse(`You have no subagent "${id}". Use an id that task gave you in this session, or start a new task.`)

const hasEnded = (id: string): InvalidInput =>
  refuse(`Subagent ${id} has already ended, so this did not reach it. To give it more work, call task with resume.`)

// Some models fill every optional argument, so a blank one counts as left out.
const roleFor = (parent: Agent, { agent, resume, fork }: typeof TaskInput.Type): Effect.Effect<Role, InvalidInput> => {
  if (!resume) return Effect.succeed({ kind: "task", agent: agent || undefined })

  const role = roleOf(parent, resume)
  if (role === undefined) return isUnknown(resume)
  if (fork) return refuse("A resumed subagent has its own conversation. Leave out fork or resume.")
  if (agent && (role.kind !== "task" || role.agent !== agent)) {
    return refuse(`Subagent ${resume} cannot become "${agent}". Leave out agent or resume.`)
  }
  return Effect.succeed(role)
}

const assign = (
  draft: Omit<Assignment, "description"> & { readonly description?: string | undefined },
): Effect.Effect<Assignment, InvalidInput> =>
  draft.prompt.trim() === ""
    ? refuse("The subagent was given nothing to do. Describe the job.")
    : Effect.succeed({ ...draft, description: headline(draft.description || draft.prompt) })

const awaitReport = (
  delegation: Delegation,
  parent: Agent,
  assignment: Assignment,
): Effect.Effect<ToolOutput, WakelineError> =>
  Effect.map(delegation.foreground(parent, assignment), ({ child, ending }) => ({
    content: report(child, ending),
    isError: ending.reason === "failed",
    details: { child, reason: ending.reason },
  }))

const list = (parent: Agent): string =>
  [...delegatedBy(parent)].map(([child, { assignment }]) => `${child}: ${assignment.description}`).join("\n") ||
  "No subagent is running."
