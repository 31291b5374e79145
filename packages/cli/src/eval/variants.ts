// The agents that one recording is run against: the baseline, and then the candidates.
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { type AgentOptions, aiSdk, type Extension, type Model } from "wakeline"
import { placeholderFor, type Recorded } from "wakeline/port"
import type { HostFile } from "../config/host-file.ts"
import { configuredModels, provider as providerName } from "../config/models.ts"
import { type Failure, toFailure, usageError } from "../process/failure.ts"
import type { EvalFlags } from "./flags.ts"

/** An agent to run, and its column's heading. */
export interface Variant {
  readonly name: string
  readonly agent: AgentOptions & { readonly model: Model }
}

type Choice = EvalFlags["models"][number]
type Choosing<A> = Effect.Effect<A, Failure, FileSystem>

/** Shows the model the sections and the context that the recording had at the same turn. */
const asRecorded =
  ({ header, exchanges }: Recorded): Extension =>
  (ctx) => {
    for (const section of header.sections) ctx.section(section)
    const projected = exchanges.map(({ events }) => events.filter((event) => event.type === "context.projected"))
    for (const name of new Set(projected.flat().map(({ name }) => name))) {
      const render = async (): Promise<string | undefined> => {
        const { turn } = await ctx.agent.status()
        const [before, during] = [projected.slice(0, turn - 1).flat(), projected[turn - 1] ?? []]
        return [...before, ...during.toReversed()].findLast((event) => event.name === name)?.text
      }
      ctx.context({ name, render })
    }
  }

/** Today's definition of the session. With no code of the host's, an agent that looks as the recorded one did. */
const agentFor = (recorded: Recorded, host: HostFile | undefined): Effect.Effect<AgentOptions, Failure> => {
  const { header, definition: name, params, id } = recorded
  if (!host)
    return Effect.succeed({
      system: header.system,
      tools: header.tools.map(placeholderFor),
      use: [asRecorded(recorded)],
    })

  const names = Object.keys(host.agents ?? {})
  const definition = host.agents?.[name ?? (names.length === 1 ? names.join() : "")]
  if (definition === undefined) {
    const wanted =
      name === null ? "names no definition, so --agents must have just one" : `needs the definition "${name}"`
    return usageError(`Session "${id}" ${wanted}. It has: ${names.join(", ") || "none"}.`)
  }
  return Effect.tryPromise({
    try: async () => (typeof definition === "function" ? definition(params, id) : definition),
    catch: (error) => usageError(`The definition of session "${id}" failed: ${toFailure(error).message}`),
  })
}

const ownModel = ({ model }: AgentOptions, host: HostFile | undefined): Model | undefined => {
  if (typeof model === "string") return ownModel({}, host)?.withId(model)
  const given = model ?? host?.model
  return given && ("generate" in given ? given : aiSdk(given))
}

/** The baseline first. Each candidate's model runs with each candidate's prompt. */
export const variantsOf = Effect.fnUntraced(function* (
  recorded: Recorded,
  host: HostFile | undefined,
  flags: EvalFlags,
): Effect.fn.Return<ReadonlyArray<Variant>, Failure, FileSystem> {
  const agent = yield* agentFor(recorded, host)
  const own = ownModel(agent, host)
  const logged = recorded.header.model
  const isTuned = (flags.effort ?? flags.maxReplyTokens ?? flags.contextWindow ?? flags.api) !== undefined

  const connect = ({ provider = flags.provider, model: id }: Choice): Choosing<Model> => {
    if (own && (provider ?? own.provider) === own.provider) return Effect.succeed(own.id === id ? own : own.withId(id))
    const choice = {
      ...flags,
      provider: provider ?? providerName.read(logged.provider),
      model: id,
      fallback: undefined,
    }
    return Effect.map(configuredModels(choice, process.cwd()), ({ model }) =>
      model.provider === logged.provider && id === logged.id && !isTuned
        ? { ...model, options: logged.options }
        : model,
    )
  }

  const provider = providerName.read(logged.provider)
  if (!flags.baseline && !provider && own?.provider !== logged.provider) {
    return yield* usageError(
      `Session "${recorded.id}" was recorded with the model "${logged.id}", which is out of reach here. Name another with --baseline.`,
    )
  }
  const baseline = yield* connect(flags.baseline ?? { provider, model: logged.id })
  const models = flags.models.length > 0 ? yield* Effect.forEach(flags.models, connect) : [own ?? baseline]
  const systems = flags.systems.length > 0 ? flags.systems : [agent.system]

  const candidates = models.flatMap((model) =>
    systems.map((system, index) => {
      const parts = [flags.models.length > 0 && model.id, flags.systems.length > 0 && `prompt ${index + 1}`]
      return { name: parts.filter(Boolean).join(", ") || "today", agent: { ...agent, model, system } }
    }),
  )
  return [{ name: "baseline", agent: { ...agent, model: baseline, system: recorded.header.system } }, ...candidates]
})
