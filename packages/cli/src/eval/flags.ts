import { agentsFlag } from "../config/host-file.ts"
import { modelFlags, provider as providerName, qualifiedModel } from "../config/models.ts"
import { amount, count, flag, operands, repeatedFlag, text, toggle } from "../syntax/flags.ts"
import type { Parsed } from "../syntax/parse.ts"

const { model: _model, fallback: _fallback, ...tuning } = modelFlags

/** The operands and flags of `eval`. */
export const evalFlags = {
  files: operands("FILE", text),
  models: repeatedFlag("model MODEL", qualifiedModel, "A model to try, as ID or PROVIDER:ID (repeatable)"),
  systems: repeatedFlag("system TEXT", text, "A system prompt to try (repeatable)"),
  agents: agentsFlag,
  baseline: flag("baseline MODEL", qualifiedModel, "The baseline's model (default: the recorded one)"),
  live: repeatedFlag("live TOOL", text, "Let this tool of --agents run for real (repeatable)"),
  score: flag("score FILE", text, "A module whose default export gives a number for each run's report"),
  repeat: flag("repeat N", count, "Run everything this many times (default: 1)"),
  maxCost: flag("max-cost USD", amount, "Start no step once all runs together have cost this"),
  json: toggle("json", "Print each run as a line of JSON"),
  ...tuning,
  provider: flag(
    "provider NAME",
    providerName,
    "anthropic or openai, for a MODEL with none (default: the recorded one)",
  ),
}

/** The values of `evalFlags`. */
export type EvalFlags = Parsed<typeof evalFlags>
