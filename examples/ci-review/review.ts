// A reviewer for CI. Nobody is there to ask, its spending is capped, and its verdict is typed.
import { readFile, realpath } from "node:fs/promises"
import * as path from "node:path"
import { type AgentOptions, type Runtime, tool } from "wakeline"
import { z } from "zod"

const Verdict = z.object({
  approve: z.boolean(),
  findings: z.array(z.object({ file: z.string(), line: z.number(), problem: z.string() })),
})
export type Verdict = z.infer<typeof Verdict>

/** The reviewer of a change to the checkout at `root`. */
export const reviewer = (root: string): AgentOptions => ({
  system: "You review a diff. Read the code around it, and report only what would break. Approve if nothing would.",
  interactive: false,
  limits: { steps: 20, costUsd: 0.5 },
  tools: [
    tool({
      name: "show_file",
      description: "Show a file of the checkout, with line numbers",
      input: z.object({ file: z.string() }),
      concurrent: true,
      idempotent: true,
      run: async ({ file }) => {
        const [checkout, real] = await Promise.all([realpath(root), realpath(path.resolve(root, file))])
        const isHidden = path
          .relative(checkout, real)
          .split(path.sep)
          .some((part) => part.startsWith("."))
        if (isHidden) throw new Error(`${file} is hidden, or outside the checkout. Review without it.`)

        const lines = (await readFile(real, "utf8")).trimEnd().split(/\r?\n/)
        return lines.map((line, index) => `${index + 1}: ${line}`).join("\n")
      },
    }),
  ],
})

/** Reviews a diff in the session `review`. It throws when there is no verdict, as when the budget runs out. */
export const review = async (runtime: Runtime, root: string, diff: string): Promise<Verdict> => {
  const agent = await runtime.agent({ id: "review", ...reviewer(root) })
  const sent = await agent.followup(diff, { output: Verdict })
  const { output, reason, error } = await sent.result()
  if (output === undefined) throw new Error(`The review has no verdict (${reason}). ${error ?? ""}`)
  return output
}
