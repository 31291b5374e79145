// How much a parent's history grows when it delegates a question about this repository, and when it reads for itself.
// The model is scripted. The files, the tools and the runtime are real. Run: npx tsx bench/research.ts
import { fileURLToPath } from "node:url"
import { createRuntime, type Entry, textOf } from "wakeline"
import { type ScriptedReply, scriptedModel } from "wakeline/testing"
import { codingTools } from "wakeline/tools"

const QUESTION = "How does a steer get from agent.steer() into the model's next request?"

/** Each file that the answer needs, a piece of the line that it cites, and what it says of that line. */
const CLAIMS = [
  ["agent/handle.ts", "steer(content", "steer() composes the message and hands it to send"],
  ["agent/inbox.ts", "export const send", "send checks for a repeated id, logs the message and waits for the commit"],
  ["session/inbox.ts", "export const admit", "admit decides whether it starts a turn, joins one or is declined"],
  ["session/fold/messages.ts", "const queue", "the fold puts it in the inbox, which wakes the loop"],
  ["session/moves.ts", "const afterAnswer", "a waiting steer makes even a finished answer take one more step"],
  ["session/decide.ts", "const request", "the next request delivers it to the transcript in the same transaction"],
] as const

const read = (file: string) => ({ name: "read_file", input: { path: `packages/runtime/src/${file}` } })

const answerFrom = (results: ReadonlyArray<Entry>): string =>
  CLAIMS.map(([file, cited, claim], index) => {
    const line = textOf(results[index]?.content ?? [])
      .split("\n")
      .find((text) => text.includes(cited))
    if (line === undefined) throw new Error(`${file} no longer has "${cited}". Update CLAIMS.`)
    return `${claim} (${read(file).input.path}:${Number.parseInt(line, 10)}).`
  }).join("\n")

const reader = (step: number, latest: ReadonlyArray<Entry>): ScriptedReply =>
  step === 0 ? { calls: CLAIMS.map(([file]) => read(file)) } : answerFrom(latest)

const delegator = (step: number, latest: ReadonlyArray<Entry>): ScriptedReply =>
  step === 0 ? { calls: [{ name: "research", input: { task: QUESTION } }] } : textOf(latest[0]?.content ?? [])

/** The characters of JSON that the root's messages gain from its first request to the one that it answers from. */
const growth = async (root: typeof reader): Promise<number> => {
  const sizes: Array<number> = []
  const model = scriptedModel(({ tools, step, latest, messages }) => {
    const isRoot = tools.some(({ name }) => name === "research")
    if (isRoot) sizes.push(JSON.stringify(messages).length)
    return (isRoot ? root : reader)(step, latest)
  })

  const runtime = await createRuntime({ db: ":memory:", model })
  const agent = await runtime.agent({ use: [codingTools({ cwd: fileURLToPath(new URL("..", import.meta.url)) })] })
  const { text, error } = await (await agent.followup(QUESTION)).result()
  await runtime.close()

  if (!text.startsWith(CLAIMS[0][2])) throw new Error(error ?? text)
  return Math.max(...sizes) - Math.min(...sizes)
}

const [direct, delegated] = [await growth(reader), await growth(delegator)]
console.log(`Reading ${CLAIMS.length} files directly: ${direct} characters`)
console.log(`Through research: ${delegated} characters (${((100 * delegated) / direct).toFixed(1)}%)`)
if (delegated > direct / 10) process.exitCode = 1
