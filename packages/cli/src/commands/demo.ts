import * as Effect from "effect/Effect"
import { type Command, command } from "../syntax/command.ts"
import { operand, text } from "../syntax/flags.ts"

/** `wakeline demo`. */
export const demo: Command = command(
  {
    name: "demo",
    usage: "",
    summary: "Watch an agent be steered, killed, recovered and replayed, with no key",
    details: [
      "A scripted model drives the real runtime, tools and database to repair a test.",
      "Its project and database are in a new temporary directory, which is kept for you to inspect.",
    ],
  },
  {},
  () =>
    Effect.flatMap(
      Effect.promise(() => import("../demo/story.ts")),
      ({ runDemo }) => runDemo,
    ),
)

/** The process that the demo starts and kills. The help does not list it. */
export const demoAgent: Command = command(
  { name: "demo-agent", usage: "DIR", summary: 'Run the agent of "wakeline demo"' },
  { directory: operand("DIR", text) },
  ({ directory }) =>
    Effect.flatMap(
      Effect.promise(() => import("../demo/agent.ts")),
      ({ runDemoAgent }) => runDemoAgent(directory),
    ),
)
