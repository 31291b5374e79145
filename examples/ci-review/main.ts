// Reviews the diff on stdin. It exits with 0 for an approval, 1 for a rejection and 2 for no verdict.
import { writeFile } from "node:fs/promises"
import { text } from "node:stream/consumers"
import { anthropic, createRuntime } from "wakeline"
import { review } from "./review.ts"

const main = async (): Promise<number> => {
  const runtime = await createRuntime({ db: ":memory:", model: anthropic() })
  try {
    const { approve, findings } = await review(runtime, ".", await text(process.stdin))
    for (const { file, line, problem } of findings) console.log(`${file}:${line}: ${problem}`)
    return approve ? 0 : 1
  } finally {
    await writeFile("review.jsonl", runtime.export("review"))
    await runtime.close()
  }
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message)
  return 2
})
