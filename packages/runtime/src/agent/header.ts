// Keeps the logged header in step with the agent as it is registered now.
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import type { Header, ModelSpec, ToolSpec } from "../log/records.ts"
import type { Model } from "../model/model.ts"
import type { Core } from "./core.ts"
import { byName } from "./registry.ts"

/** The agent's model that can serve a logged one. A turn finishes with its logged model where the provider allows. */
export const modelFor = ({ settings }: Core, spec: ModelSpec): Model | undefined => {
  const candidates = [settings.model, settings.fallback].filter((model) => model?.provider === spec.provider)
  return candidates.find((model) => model?.id === spec.id) ?? candidates[0]
}

/** What the provider once said is kept, so that a models endpoint that comes and goes cannot start an epoch. */
const specOf = ({ provider, id, options, discover }: Model, logged: ModelSpec): Effect.Effect<ModelSpec> =>
  Effect.map(
    logged.provider === provider && logged.id === id ? Effect.succeed(logged.discovered) : discover,
    (discovered) => ({
      provider,
      id,
      options,
      discovered,
    }),
  )

export const toolSpecs = ({ registry }: Core): ReadonlyArray<ToolSpec> =>
  registry.offered().map(({ name, description, schema, concurrent, idempotent }) => ({
    name,
    description,
    schema,
    concurrent,
    idempotent,
  }))

const setHeader = (core: Core, header: Header): void => {
  if (!isDeepStrictEqual(header, core.state.header)) core.log({ type: "header.set", ...header })
}

export const switchModel = (core: Core, model: Model): Effect.Effect<void> =>
  Effect.map(specOf(model, core.state.header.model), (spec) => setHeader(core, { ...core.state.header, model: spec }))

/** Changes wait for the next turn. Sections are fixed by the first request, and again by a new system prompt. */
export const updateHeader = (core: Core): Effect.Effect<void> =>
  Effect.suspend(() => {
    const { header, turn, requested } = core.state
    const { model, system } = core.settings
    if (turn?.requested) return modelFor(core, header.model) ? Effect.void : switchModel(core, model)

    return Effect.map(specOf(model, header.model), (spec) => {
      const sections = requested && system === header.system ? header.sections : byName(core.registry.sections.items)
      setHeader(core, { model: spec, system, sections, tools: toolSpecs(core) })
    })
  })
