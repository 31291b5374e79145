import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { checked, refuseUnknown, Unchecked } from "../check.ts"
import { InvalidInput } from "../errors.ts"
import { checkSize, MAX_CONTENT_BYTES } from "../limits.ts"
import type { Policy } from "../log/policy.ts"
import { Limits } from "../log/records.ts"
import { toModel } from "../model/ai-sdk/model.ts"
import { newestModel } from "../model/catalog.ts"
import type { Model } from "../model/model.ts"
import { type Prices, priceOf } from "../model/prices.ts"
import { DEFAULT_POLICY } from "../session/policy.ts"
import { DEFAULT_MAX_OUTPUT_CHARS } from "../session/spill.ts"
import type { AgentOptions, Permissions, SpawnOptions } from "./agent.ts"

/** An agent's options, checked, and with what it takes from its parent filled in. */
export interface Settings {
  readonly model: Model
  readonly fallback: Model | undefined
  readonly system: string
  readonly inherit: SpawnOptions["inherit"]
  readonly permissions: Permissions
  readonly limits: Limits
  readonly policy: Policy
  /** Whether its asks reach anyone, and whether its children's do. */
  readonly interactive: boolean | "tree"
  readonly maxOutputChars: number
  /** Whether a cost limit covers it: its own, or an ancestor's. */
  readonly costLimited: boolean
}

/** From least to most. */
const PERMISSIONS: ReadonlyArray<Permissions> = ["read-only", "workspace", "full"]

/** How agent files written for Claude name a model. */
const ALIAS = /^(fable|opus|sonnet|haiku)$/i

const STRICT = { parseOptions: { onExcessProperty: "error" } } as const

const PolicyOptions = Schema.Struct({
  compactAt: Schema.optional(
    Schema.Number.pipe(
      Schema.filter((share) => (share > 0 && share <= 1) || "Expected a share of the context window, such as 0.8"),
    ),
  ),
  maxRepeats: Schema.optional(Schema.Union(Schema.Int.pipe(Schema.greaterThan(1)), Schema.Literal(false))),
  maxRetries: Schema.optional(Schema.NonNegativeInt),
})

const RootOptions = Schema.Struct({
  id: Unchecked,
  model: Unchecked,
  fallback: Unchecked,
  system: Schema.optional(Schema.String),
  tools: Schema.optional(Schema.Array(Schema.Unknown)),
  use: Unchecked,
  inherit: Schema.optional(
    Schema.Union(Schema.Array(Schema.String), Schema.declare(Predicate.isFunction, { identifier: "a function" })),
  ),
  permissions: Schema.optional(Schema.Literal(...PERMISSIONS)),
  limits: Schema.optional(Limits.annotations(STRICT)),
  policy: Schema.optional(PolicyOptions.annotations(STRICT)),
  interactive: Schema.optional(Schema.Literal(true, false, "tree")),
  paused: Schema.optional(Schema.Boolean),
  maxOutputChars: Schema.optional(Schema.Int.pipe(Schema.positive())),
} satisfies Record<keyof AgentOptions, unknown>)

const ChildOptions = Schema.Struct({
  ...RootOptions.fields,
  fork: Unchecked,
  call: Unchecked,
} satisfies Record<keyof SpawnOptions, unknown>)

/** The checks that need no parent or runtime. Throws `InvalidInput`, which gives the `name` of a named agent. */
export const checkAgentOptions = (options: SpawnOptions, isChild: boolean, name?: string): typeof RootOptions.Type => {
  const plain = checked(RootOptions, options, name === undefined ? "agent's options" : `options of the agent "${name}"`)
  refuseUnknown(options, isChild ? ChildOptions : RootOptions, name === undefined ? "an agent" : `the agent "${name}"`)
  checkSize(Buffer.byteLength(plain.system ?? ""), MAX_CONTENT_BYTES, "The system prompt", "Let a tool read it.")
  return plain
}

/** Without the fields that are `undefined`. */
const defined = <A extends object>(fields: A | undefined): A => JSON.parse(JSON.stringify(fields ?? {}))

/** Checks an agent's options, and fills in the rest from its parent or the runtime. Throws `InvalidInput`. */
export const resolveSettings = (
  options: SpawnOptions,
  parent: Settings | undefined,
  defaults: { readonly model: Model | undefined; readonly prices: Prices },
): Settings => {
  const plain = checkAgentOptions(options, parent !== undefined)
  const model = modelOf(
    parent ? resolveAlias(options.model, parent.model) : options.model,
    parent?.model ?? defaults.model,
  )
  const fallback = options.fallback === undefined ? parent?.fallback : modelOf(options.fallback, model)
  const limits = defined(plain.limits)
  const usualPolicy = parent?.policy ?? DEFAULT_POLICY

  const costLimited = limits.costUsd !== undefined || (parent?.costLimited ?? false)
  const unpriced = [model, fallback].find((used) => used && !priceOf(defaults.prices, used.id))
  if (costLimited && unpriced) {
    throw new InvalidInput({
      message: `A cost limit needs the price of "${unpriced.id}". Give it with prices (or --price), or limit tokens.`,
    })
  }

  const wanted = plain.permissions ?? parent?.permissions ?? "workspace"
  const interactive = plain.interactive ?? true
  return {
    model,
    fallback,
    system: plain.system?.toWellFormed() ?? "",
    inherit: options.inherit,
    permissions:
      parent && PERMISSIONS.indexOf(parent.permissions) < PERMISSIONS.indexOf(wanted) ? parent.permissions : wanted,
    limits,
    policy: plain.policy ? Object.assign({ ...usualPolicy }, defined(plain.policy)) : usualPolicy,
    interactive: parent ? interactive && parent.interactive === "tree" && "tree" : interactive,
    maxOutputChars: plain.maxOutputChars ?? parent?.maxOutputChars ?? DEFAULT_MAX_OUTPUT_CHARS,
    costLimited,
  }
}

/** Whether a child with this `inherit` option sees its parent's tool of that name. */
export const inherits = (inherit: SpawnOptions["inherit"], name: string): boolean =>
  typeof inherit === "function" ? inherit(name) : (inherit?.includes(name) ?? true)

/** With a Claude parent, an alias means the newest model of that line. A parent with a fixed model passes that on. */
const resolveAlias = (chosen: SpawnOptions["model"], parent: Model): SpawnOptions["model"] => {
  if (typeof chosen !== "string" || !ALIAS.test(chosen)) return chosen

  const line = `claude-${chosen.toLowerCase()}-`
  if (parent.fixed || parent.id.startsWith(line)) return parent
  return parent.id.startsWith("claude-") ? newestModel(line) : chosen
}

const modelOf = (chosen: SpawnOptions["model"], usual: Model | undefined): Model => {
  const model = typeof chosen === "string" ? usual?.withId(chosen) : (chosen ?? usual)
  if (model) return toModel(model)
  throw new InvalidInput({ message: "The agent has no model. Give the runtime or the agent one, such as anthropic()." })
}
