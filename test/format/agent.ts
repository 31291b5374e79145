// The agent of the pinned sessions. They go on with these tools, so changing them would start an epoch.
import { tool } from "wakeline"

const define = (name, run, traits) => tool({ name, description: name, input: { type: "object" }, run, ...traits })

export const pinnedAgent = {
  system: "A scripted model plays this session.",
  maxOutputChars: 200,
  limits: { steps: 20 },
  tools: [
    define("long", () => ({ content: `${"日本語 😀 ".repeat(100)}END`, details: { lines: 1 } })),
    define("picture", () => [{ type: "image", mediaType: "image/gif", data: btoa("GIF89a") }]),
    define("outer", async (_, { callTool }) => (await callTool("picture")).isError && "failed"),
    define("refund", () => "paid", { approval: true }),
    define("stuck", () => new Promise(() => {})),
  ],
}
