// What start-up is compared with: a script that imports the SDK and sends one request.
import Anthropic from "@anthropic-ai/sdk"
import { PROMPT, REMOTE } from "../probe/script.ts"

const baseURL = process.env.ANTHROPIC_BASE_URL
if (!baseURL) throw new Error("Set ANTHROPIC_BASE_URL to the address of the scripted server.")

const { content } = await new Anthropic({ baseURL }).messages
  .stream({ model: REMOTE.id, max_tokens: REMOTE.maxTokens, messages: [{ role: "user", content: PROMPT }] })
  .finalMessage()

console.log(content.find((block) => block.type === "text")?.text)
