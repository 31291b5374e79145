// Keeps the logged header and policy in step with the agent as it is registered now.
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { warnOnce } from "../errors.ts"
import type { JsonObject } from "../log/content.ts"
import type { Header, ModelSpec, ToolSpec } from "../log/records.ts"
import { type Model, tookFiles } from "../model/model.ts"
import { windowOf } from "../session/compaction.ts"
import { policyChange } from "../session/policy.ts"
import { headerTokens } from "../session/transcript.ts"
import type { LiveAgent } from "./live-agent.ts"
import { byName } from "./registry.ts"

/** The agent's model that can serve a logged one. A turn finishes with its logged model where the provider allows. */
export const modelFor = ({ settings }: LiveAgent, spec: ModelSpec): Model | undefined => {
  const candidates = [settings.model, settings.fallback].filter((model) => model?.provider === spec.provider)
  return candidates.find((model) => model?.id === spec.id) ?? candidates.find((model) => !model?.fixed)
}

/**
 * What the provider says of a model, such as its window. A logged answer is kept, so that an unreliable models endpoint
 * cannot start an epoch. Only a `provisional` one, assumed after a failed look-up, is replaced by a real answer.
 */
const discoveredOf = ({ provider, id, discover }: Model, logged: ModelSpec): Effect.Effect<JsonObject> => {
  const isLogged = logged.provider === provider && logged.id === id
  if (isLogged && logged.discovered.provisional !== true) return Effect.succeed(logged.discovered)

  return Effect.matchCause(discover, {
    onFailure: () => (isLogged ? logged.discovered : {}),
    onSuccess: (told) =>
      isLogged && (told.provisional || isDeepStrictEqual({ ...told, provisional: true }, logged.discovered))
        ? logged.discovered
        : told,
  })
}

const specOf = (model: Model, logged: ModelSpec): Effect.Effect<ModelSpec> =>
  Effect.map(discoveredOf(model, logged), (discovered) => {
    const { provider, id, options, files } = model
    const spec = { provider, id, options, discovered }
    // A past request is rebuilt from the log alone.
    return files && !tookFiles(spec) ? { ...spec, options: { ...options, files } } : spec
  })

/** The window that the agent's next turn will have. */
export const contextWindow = (agent: LiveAgent): Effect.Effect<number> =>
  Effect.suspend(() => {
    const { state, settings, host } = agent
    // A check asks no provider.
    if (host.dryRun && host.isInert?.(agent.id)) return Effect.succeed(windowOf(state))
    return Effect.map(specOf(settings.model, state.header.model), (model) =>
      windowOf({ ...state, header: { ...state.header, model } }),
    )
  })

/** The tools that the agent offers now, as the header logs them. */
export const toolSpecs = ({ registry }: LiveAgent): ReadonlyArray<ToolSpec> =>
  registry.offered().map(({ name, description, schema, concurrent, idempotent }) => ({
    name,
    description,
    schema,
    concurrent,
    idempotent,
  }))

const setHeader = (agent: LiveAgent, header: Header): void => {
  if (isDeepStrictEqual(header, agent.state.header)) {
    updatePolicy(agent)
    return
  }
  agent.log({ type: "header.set", ...header, policy: policyChange(agent.state.policy, agent.settings.policy) })

  // No compaction can help, and some servers cut a prompt without a word.
  const [tokens, window] = [headerTokens(header, agent.state.policy), windowOf(agent.state)]
  if (tokens > window) {
    warnOnce(
      `The system prompt and tools take about ${tokens} tokens, and ${header.model.id} has a window of ${window}. Offer fewer tools, or use a larger window.`,
    )
  }
}

/**
 * On its own, a new policy starts no epoch. A new renderer changes what was sent before, which would cost a session its
 * cache and its signed thinking. So once the model has replied, that waits for the next header.
 */
export const updatePolicy = (agent: LiveAgent): void => {
  const { state, settings } = agent
  const { renderer } = state.steps > 0 ? state.policy : settings.policy
  const policy = policyChange(state.policy, { ...settings.policy, renderer })
  if (policy) agent.log({ type: "policy.set", policy })
}

/** The agent's fallback, unless that is the model in use. */
export const unusedFallback = ({ settings: { fallback }, state: { header } }: LiveAgent): Model | undefined =>
  fallback?.provider === header.model.provider && fallback.id === header.model.id ? undefined : fallback

/** Logs a header that differs only in its model. */
export const switchModel = (agent: LiveAgent, model: Model): Effect.Effect<void> =>
  Effect.map(specOf(model, agent.state.header.model), (spec) =>
    setHeader(agent, { ...agent.state.header, model: spec }),
  )

/**
 * Logs the header for the next request, if it has changed. Within a turn it stays as it is. Its sections are those of the
 * session's first request, until the system prompt changes.
 */
export const updateHeader = (agent: LiveAgent): Effect.Effect<void> =>
  Effect.suspend(() => {
    const { header, turn, requested } = agent.state
    const { model, system } = agent.settings
    if (turn?.requested) return modelFor(agent, header.model) ? Effect.void : switchModel(agent, model)

    return Effect.map(specOf(model, header.model), (spec) => {
      const sections = requested && system === header.system ? header.sections : byName(agent.registry.sections.items)
      setHeader(agent, { model: spec, system, sections, tools: toolSpecs(agent) })
    })
  })
