import { fileURLToPath } from "node:url"
import { type AgentContext, anthropic, createRuntime } from "wakeline"
import { readTable } from "./table.ts"
import { reportTeam } from "./team.ts"

const showCalls = ({ agent, on }: AgentContext): unknown =>
  on((event) => event.type === "tool.started" && console.error(`${"  ".repeat(agent.depth)}${event.name}`))

const main = async (csv = fileURLToPath(new URL("sales.csv", import.meta.url))): Promise<void> => {
  // A file that cannot be read should cost no model call.
  await readTable(csv)

  const runtime = await createRuntime({ db: ":memory:", model: anthropic() })
  try {
    const orchestrator = await runtime.agent(reportTeam(csv))
    showCalls(orchestrator.ctx)
    orchestrator.ctx.descendants(showCalls)

    const sent = await orchestrator.followup("Write this week's sales report.")
    const { reason, text, error } = await sent.result()
    if (reason !== "completed") throw new Error(error ?? reason)
    console.log(text)
  } finally {
    await runtime.close()
  }
}

await main(process.argv[2]).catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
