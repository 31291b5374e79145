import { createInterface } from "node:readline"
import { anthropic, createRuntime } from "wakeline"
import { codingTools } from "wakeline/tools"
import { directoryWatcher } from "./watcher.ts"

const chat = async (cwd: string): Promise<void> => {
  const runtime = await createRuntime({ db: ":memory:", model: anthropic() })
  try {
    const agent = await runtime.agent({
      system: "You follow the user's work on some files. Answer briefly.",
      permissions: "read-only",
      use: [codingTools({ cwd, watcher: directoryWatcher(cwd) })],
    })
    console.error(`Watching ${cwd}. Change a file there, and ask about it here. Ctrl-D ends.`)

    for await (const question of createInterface({ input: process.stdin })) {
      if (question.trim() === "") continue
      const { text, error } = await (await agent.followup(question)).result()
      console.log(error ?? text)
    }
  } finally {
    await runtime.close()
  }
}

await chat(process.argv[2] ?? ".").catch((error) => {
  console.error(error.message)
  process.exitCode = 1
})
