// Records scripted-review.jsonl again. The model is scripted: no real model wrote or read this review.
import { readFile, writeFile } from "node:fs/promises"
import { join } from "node:path"
import { createRuntime } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { review, type Verdict } from "./review.ts"

const fixture = join(import.meta.dirname, "fixture")
const verdict: Verdict = {
  approve: false,
  findings: [{ file: "cart.js", line: 3, problem: "The loop reads one item past the end." }],
}

const model = scriptedModel(({ step }) =>
  step === 0 ? { calls: [{ name: "show_file", input: { file: "cart.js" } }] } : JSON.stringify(verdict),
)

const runtime = await createRuntime({ db: ":memory:", model, prices: { scripted: { input: 0, output: 0 } } })
await review(runtime, fixture, await readFile(join(fixture, "change.diff"), "utf8"))
await writeFile(join(import.meta.dirname, "scripted-review.jsonl"), runtime.export("review"))
await runtime.close()
