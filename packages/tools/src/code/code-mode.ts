import { accessSync } from "node:fs"
import { Worker } from "node:worker_threads"
import * as Effect from "effect/Effect"
import * as Mailbox from "effect/Mailbox"
import * as Schema from "effect/Schema"
import {
  extension,
  InvalidInput,
  type PortableExtension,
  type ToolCall,
  type ToolResult,
  textOf,
  tool,
} from "wakeline/effect"
import * as Argument from "../arguments.ts"
import { ToolError } from "../tool-error.ts"
import type { FromProgram, Program, ToProgram } from "./protocol.ts"

/** The caps on one program. */
export interface CodeModeOptions {
  /** Time spent computing. 10 seconds by default. */
  readonly cpuMs?: number | undefined
  /** All of its time, waiting for tools included. 10 minutes by default. */
  readonly timeoutMs?: number | undefined
  /** 16 to 2,048. 128 by default. */
  readonly memoryMb?: number | undefined
}

const MAX_CALLS = 1000

const DESCRIPTION = `Run a JavaScript program that calls your other tools. Only what it returns is shown to you, so \
use it to loop over many calls, or to filter large results down to what you need.
The code is the body of an async function. \`await tools.NAME(input)\` takes the input that the tool always takes, \
gives its result as a string, and throws if the result is an error. Use Promise.all for calls that may overlap. \
Return a string or JSON. There are no imports, timers, console, files or network.`

/** An extension that offers `run_code`: the model writes a program that calls its tools, and sees only its result. */
export const codeMode = ({
  cpuMs = 10_000,
  timeoutMs = 600_000,
  memoryMb = 128,
}: CodeModeOptions = {}): PortableExtension => {
  if (!(cpuMs > 0 && timeoutMs > 0 && Number.isInteger(memoryMb) && memoryMb >= 16 && memoryMb <= 2048)) {
    throw new InvalidInput({ message: "codeMode needs times above 0, and a whole memoryMb from 16 to 2048." })
  }
  const runCode = tool({
    name: "run_code",
    writes: false,
    description: DESCRIPTION,
    input: Argument.all({ code: Schema.String.annotations({ description: "The body of an async function" }) }),
    timeoutMs,
    run: ({ code }, { callTool }) =>
      runProgram({ code, cpuMs, memoryBytes: memoryMb * 2 ** 20, maxCalls: MAX_CALLS }, callTool),
  })
  return extension((ctx) => ctx.tool(runCode))
}

/** The thread's code is a file beside the library's, which a host's bundler does not take along. */
const workerFile = Effect.try({
  try: () => {
    const file = new URL("../code-worker.js", import.meta.url)
    accessSync(file)
    return file
  },
  catch: () =>
    new ToolError(
      "run_code cannot find wakeline's code-worker.js. Tell the user that a bundled program must leave wakeline " +
        "external, as with esbuild's --external:wakeline.",
    ),
})

/** The thread, and the calls that the program did not wait for, end with the program. */
const runProgram = (program: Program, callTool: ToolCall["callTool"]): Effect.Effect<ToolResult, ToolError> =>
  Effect.gen(function* () {
    const file = yield* workerFile
    const messages = yield* Mailbox.make<FromProgram>()
    const worker = yield* Effect.acquireRelease(
      Effect.sync(() => new Worker(file, { workerData: program, env: {}, execArgv: [], stderr: true })),
      (worker) => Effect.promise(() => worker.terminate()),
    )
    worker.on("message", (message) => messages.unsafeOffer(message))
    worker.on("error", ({ message }) =>
      messages.unsafeOffer({ type: "ended", text: `The program crashed: ${message}`, isError: true }),
    )

    while (true) {
      const message = yield* Effect.orDie(messages.take)
      if (message.type === "ended") return { content: message.text, isError: message.isError }

      const { id, name, json } = message
      const called = Effect.flatMap(
        Effect.try(() => JSON.parse(json)),
        (input) => callTool(name, input),
      )
      const answer = Effect.match(called, {
        onSuccess: ({ content, isError }): ToProgram => ({ id, text: textOf(content), isError }),
        onFailure: (error): ToProgram => ({
          id,
          text: error instanceof Error ? error.message : String(error),
          isError: true,
        }),
      })
      yield* Effect.forkScoped(Effect.map(answer, (reply) => worker.postMessage(reply)))
    }
  }).pipe(Effect.scoped)
