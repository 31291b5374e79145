// Each function compares one thing that the host's code decided in a recording with what it decides today.
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import * as Option from "effect/Option"
import { toolSpecs } from "../agent/header.ts"
import type { LiveAgent } from "../agent/live-agent.ts"
import { render } from "../agent/prepare-step.ts"
import { byName, invoke } from "../agent/registry.ts"
import { afterTool } from "../agent/tool-hooks.ts"
import type { AgentOptions } from "../api/agent.ts"
import { judge } from "../dry-run/judge.ts"
import { messageOf } from "../errors.ts"
import type { Draft } from "../log/events.ts"
import type { Header, Limits, ToolSpec } from "../log/records.ts"
import { project } from "../session/projection.ts"
import { systemPrompt } from "../session/request.ts"
import type { Call, CallResult, State } from "../session/state.ts"
import { showResult } from "./live-tools.ts"
import type { Difference } from "./playback.ts"

/** A difference, without the event at which it was found. */
export type Change = Omit<Difference, "event">
type Comparing = Effect.Effect<Change | undefined>

const changed = (message: string, recorded: string, today: string): Change | undefined =>
  recorded === today ? undefined : { message, recorded, today }

const describeTools = (tools: Header["tools"]): string =>
  tools.map(({ name, description, schema }) => `${name}: ${description}\n${JSON.stringify(schema, null, 2)}`).join("\n")

const promptChange = (
  today: LiveAgent,
  header: Header,
  whose: string,
  counts: (tool: ToolSpec) => boolean,
): Change | undefined => {
  const now = systemPrompt({ system: today.settings.system, sections: byName(today.registry.sections.items) })
  const show = (tools: Header["tools"]): string => describeTools(tools.filter(counts))
  return (
    changed(`the system prompt${whose} has changed`, systemPrompt(header), now) ??
    changed(`the tools${whose} have changed`, show(header.tools), show(toolSpecs(today)))
  )
}

/** The root's system prompt and tools. */
export const prompt = (today: LiveAgent, header: Header): Change | undefined =>
  promptChange(today, header, "", () => true)

/** A tool that the parent gained, lost or changed as it ran says nothing of the subagent, which only inherited it. */
export const subagent = (
  today: LiveAgent,
  header: Header,
  name: string,
  parentHad: Header["tools"],
): Change | undefined => {
  const parentHas = today.parent ? toolSpecs(today.parent) : []
  return promptChange(today, header, ` of the subagent "${name}"`, (tool) => {
    const among = (tools: Header["tools"]): string => describeTools(tools.filter(({ name }) => name === tool.name))
    return among(parentHad) === among(parentHas)
  })
}

const showLimits = ({ steps, tokens, costUsd }: Limits = {}): string =>
  JSON.stringify({ steps, tokens, costUsd }, null, 2)

/** The limits of a turn. */
export const limits = (today: AgentOptions, state: State): Change | undefined =>
  changed("the limits have changed", showLimits(state.limits), showLimits(today.limits))

/** `asked` has the words of the recorded approval, if there was one. Other words today are no difference. */
export const approval = (today: LiveAgent, call: Call, asked: string | false): Comparing =>
  Effect.map(judge(today, call, false), (judged) => {
    if (judged.kind !== "allowed") return undefined
    const { tool, bound } = judged.cleared
    const now = tool.asksByCircumstance?.(bound.json, today.handle) ? undefined : judged.approval
    if (now === undefined || (now === false) === (asked === false)) return undefined
    const show = (text: string | false): string => (text === false ? "It runs without asking." : `It asks: ${text}`)
    const message = `${call.block.name} ${now === false ? "no longer needs" : "now needs"} approval`
    return { message, recorded: show(asked), today: show(now) }
  })

const ALLOWED = "No hook objects."

/** The verdict of the `beforeTool` hooks. `denied` is the recorded reason, if they denied the call. */
export const denial = (today: LiveAgent, call: Call, denied: string | undefined): Comparing =>
  Effect.map(judge(today, call), (judged) =>
    changed(
      `a hook judges ${call.block.name} otherwise`,
      denied ?? ALLOWED,
      judged.kind === "denied" ? judged.why : ALLOWED,
    ),
  )

/** The log has a result only as hooks left it. So of one that they changed, it shows only that some hook is needed. */
export const resultHooks = (
  today: LiveAgent,
  call: Call,
  result: CallResult & Pick<Draft<"tool.finished">, "hook">,
): Comparing =>
  Effect.gen(function* () {
    const message = `a hook treats the result of ${call.block.name} otherwise`
    if (result.hook === "changed") {
      const hasHook = today.registry.lineage.some(({ hooks }) => hooks.items.some(({ afterTool }) => afterTool))
      return hasHook ? undefined : { message, recorded: "A hook changed it.", today: "There is no afterTool hook." }
    }
    const judged = yield* judge(today, call, false)
    if (judged.kind !== "allowed") return undefined
    const { content, isError } = result
    return changed(
      message,
      showResult(result),
      showResult(yield* afterTool(today, judged.cleared, { content, isError })),
    )
  })

/** The verdict of the `beforeStep` hooks. `stopped` is the recorded reason, if they stopped the turn. */
export const stepHooks = (today: LiveAgent, stopped: string | undefined): Comparing =>
  Effect.gen(function* () {
    const { handle: agent, state } = today
    for (const { beforeStep } of today.registry.hooks.items) {
      const verdict = yield* invoke(() =>
        beforeStep?.({ agent, turn: state.turns, step: (state.turn?.steps ?? 0) + 1 }),
      )
      if (verdict?.stop !== undefined) return String(verdict.stop)
    }
    return ALLOWED
  }).pipe(
    Effect.catchAllCause((cause) => Effect.succeed(`A hook fails: ${messageOf(Cause.squash(cause))}`)),
    Effect.map((now) => changed("a hook judges this step otherwise", stopped ?? ALLOWED, now)),
  )

/** Before a recorded request the context was up to date, so anything that today's code would add is a difference. */
export const context = (today: LiveAgent): Comparing =>
  Effect.gen(function* () {
    const { state, registry } = today
    const rendered = yield* Effect.forEach(byName(registry.projections.items), (one) => render(today, one))
    for (const draft of project(state, [], rendered)) {
      if (draft.type !== "context.projected" || draft.name.startsWith("section:")) continue
      const recorded = Option.getOrElse(HashMap.get(state.contexts, draft.name), () => "")
      return { message: `the context "${draft.name}" has changed`, recorded, today: draft.text }
    }
    return undefined
  })
