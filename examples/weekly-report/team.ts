import { fileURLToPath } from "node:url"
import { type AgentOptions, subagents } from "wakeline"
import { memoryTool, skillTool } from "wakeline/tools"
import { inspectCsv } from "./inspect-csv.ts"

const ORCHESTRATOR = `You produce the weekly sales report, by delegating.
1. Ask the analyst for total revenue and units, and for revenue by region and by product.
2. Give the findings, word for word, to the writer, with what you remember of the reader's preferences.
3. Review the draft against the findings. Send it back once to the same writer, with resume, saying what to improve.
4. Answer with the writer's second draft and nothing else.
Never work out a number yourself. If the analyst cannot read the file, answer with its reason.
When the reader says how they like their reports, write that to memory and confirm it in one line.`

const cwd = fileURLToPath(new URL(".", import.meta.url))

/** An orchestrator with a data analyst and a writer. Each of the two inherits no tool, and has one skill of its own. */
export const reportTeam = (csv: string): AgentOptions => ({
  system: ORCHESTRATOR,
  use: [
    memoryTool(),
    subagents({
      agents: {
        analyst: {
          description: "Finds figures in this week's sales file",
          system: "You are a data analyst. Take every number from inspect_csv.",
          inherit: [],
          tools: [inspectCsv(csv)],
          use: [skillTool({ cwd, only: ["sales-analysis"] })],
        },
        writer: {
          description: "Turns findings into a short report",
          system: "You write a business report. Use only the numbers you are given.",
          inherit: [],
          use: [skillTool({ cwd, only: ["house-style"] })],
        },
      },
    }),
  ],
})
