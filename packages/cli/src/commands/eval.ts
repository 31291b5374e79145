import * as Effect from "effect/Effect"
import { evalFlags } from "../eval/flags.ts"
import { type Command, command } from "../syntax/command.ts"

/** `wakeline eval`. */
export const evaluate: Command = command(
  {
    name: "eval",
    usage: "FILE... [flags]",
    summary: "Run exported sessions against other prompts or models, with no side effect",
    details: [
      "The model is real. Messages, answers and tools' results come from the export, and only --live tools run.",
      "Each --model runs with each --system, beside a baseline: the recorded model with the recorded prompt.",
      "It exits 1 if a request fails for good, and 3 at the cost limit.",
    ],
    examples: [
      "wakeline eval refund.jsonl --model claude-haiku-4-5 --model openai:gpt-5-mini --max-cost 2",
      'wakeline eval *.jsonl --system "$(cat prompt.md)" --repeat 5 --score score.mjs',
      "wakeline eval refund.jsonl --agents agents.mjs --live search_docs",
    ],
  },
  evalFlags,
  (flags) =>
    Effect.flatMap(
      Effect.promise(() => import("../eval/run.ts")),
      ({ runEval }) => runEval(flags),
    ),
)
