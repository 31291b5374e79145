// Follows a session from a process of its own. Each token is the time of its making, and this prints how late it is.
import { createRuntime } from "wakeline"
import { SESSION } from "./script.ts"

const runtime = await createRuntime({ db: process.argv[2] ?? "", durability: "process" })
for await (const event of runtime.events(SESSION, { deltas: true })) {
  if (event.type === "session.created") console.log("ready")
  if (event.type === "text.delta")
    for (const made of event.text.trim().split(" ")) console.log(Date.now() - Number(made))
  if (event.type === "turn.ended") break
}
await runtime.close()
