import { createInterface } from "node:readline"
import { anthropic, createRuntime } from "wakeline"
import { tailNotices } from "./notices.ts"

const chat = async (file: string): Promise<void> => {
  const runtime = await createRuntime({ db: ":memory:", model: anthropic() })
  try {
    const agent = await runtime.agent({
      system: "You help with a running build. Notices show you the end of its log. Answer briefly.",
      use: [tailNotices(file)],
    })
    console.error(`Following ${file}. Change it, and ask about it here. Ctrl-D ends.`)

    for await (const question of createInterface({ input: process.stdin })) {
      if (question.trim() === "") continue
      const { text, error } = await (await agent.followup(question)).result()
      console.log(error ?? text)
    }
  } finally {
    await runtime.close()
  }
}

await chat(process.argv[2] ?? "build.log").catch((error) => {
  console.error(error.message)
  process.exitCode = 1
})
