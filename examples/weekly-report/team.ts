import { type AgentOptions, subagents } from "wakeline"
import { inspectCsv } from "./inspect-csv.ts"

const ORCHESTRATOR = `You produce the weekly sales report, by delegating.
1. Ask the analyst for total revenue and units, and for revenue by region and by product.
2. Give the findings, word for word, to the writer.
3. Review the draft against the findings. Send it back once to the same writer, with resume, saying what to improve.
4. Answer with the writer's second draft and nothing else.
Never work out a number yourself. If the analyst cannot read the file, answer with its reason.`

/** An orchestrator with a data analyst and a writer. Only the analyst can see the file. */
export const reportTeam = (csv: string): AgentOptions => ({
  system: ORCHESTRATOR,
  use: [
    subagents({
      agents: {
        analyst: {
          description: "Finds figures in this week's sales file",
          system:
            "You are a data analyst. Look at the file's outline first. Take every number from inspect_csv, and " +
            "mention rows that it skipped or found blank.",
          tools: [inspectCsv(csv)],
        },
        writer: {
          description: "Turns findings into a short report",
          system: "You write a business report of under 200 words, in Markdown. Use only the numbers you are given.",
        },
      },
    }),
  ],
})
