import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Stream from "effect/Stream"
import { type Agent, type EventOf, type Extension, textOf, type WakelineError } from "wakeline/effect"
import { agentFlags, codingDefinition, openCodingRuntime } from "../config/agent.ts"
import { configuredModels } from "../config/models.ts"
import { chooseSession, sessionFlags } from "../config/session.ts"
import { ExitCode, Failure, failed, usageError } from "../process/failure.ts"
import { pipedText } from "../process/input.ts"
import { nextSignal, type Signal, stoppedBy } from "../process/lifecycle.ts"
import { evenIfUnread, note, print, printJson } from "../process/output.ts"
import { type Command, command, type HandlerReturn } from "../syntax/command.ts"
import { anyText, operands, toggle } from "../syntax/flags.ts"
import type { Parsed } from "../syntax/parse.ts"
import { describeUsage } from "../view/figures.ts"
import { showProgress } from "../view/progress.ts"
import { excerpt, plain, shellWord } from "../view/text.ts"
import { describeWaiting } from "../view/time.ts"

type TurnEnd = EventOf<"turn.ended">

const parameters = {
  words: operands("PROMPT", anyText),
  ...sessionFlags,
  json: toggle("json", "Print the session's events, one a line, in place of progress and the answer"),
  ...agentFlags,
}

/** Works until the agent is idle. Gives the signal that came first, if one did. */
const work = (agent: Agent, prompt: string): Effect.Effect<Signal | undefined, WakelineError> =>
  Effect.raceFirst(
    nextSignal,
    (prompt ? agent.followup(prompt) : agent.wake()).pipe(Effect.andThen(agent.idle()), Effect.as(undefined)),
  )

const storedAnswer = (agent: Agent): Effect.Effect<string> =>
  Effect.map(agent.transcript(), (entries) => {
    const last = entries.at(-1)
    const isAnswer = last?.role === "assistant" && last.content.every(({ type }) => type !== "call")
    return isAnswer ? textOf(last.content) : ""
  })

const printAnswer = (answer: string, alreadyShown: boolean): Effect.Effect<void, Failure> => {
  const onScreen = process.stdout.isTTY
  if (!/\S/.test(answer) || (onScreen && alreadyShown)) return Effect.void
  return print(`${(onScreen ? plain(answer) : answer).trimEnd()}\n`)
}

const noteWaiting = (lines: ReadonlyArray<string>, cwd: string): Effect.Effect<void> => {
  if (lines.length === 0) return Effect.void
  const shown = excerpt(lines.join("\n"), 10, Infinity).map((line) => `  ${line}`)
  const remedy = `To wake it on time, keep this running: wakeline serve --cwd ${shellWord(cwd)}`
  return note(["Left waiting:", ...shown, remedy].join("\n"))
}

const exitFor = (end: TurnEnd | undefined): Effect.Effect<void, Failure> => {
  if (end === undefined || end.reason === "completed") return Effect.void
  if (end.reason !== "limit") return failed(end.error ?? `The turn ended: ${end.reason}.`)

  const message = `${end.error ?? "The turn reached a limit."} Another prompt to this session goes on from here.`
  return new Failure({ code: ExitCode.limit, message })
}

const handler = Effect.fnUntraced(function* (flags: Parsed<typeof parameters>): HandlerReturn {
  const { id, stored, cwd } = yield* chooseSession(flags)
  const models = yield* configuredModels(flags, cwd)

  const typed = flags.words.join(" ")
  const needsStdin = typed === "" && stored === undefined
  const piped = yield* pipedText(needsStdin)
  const prompt = [typed, piped].filter((part) => /\S/.test(part)).join("\n\n")
  if (!prompt && !stored) {
    const missing = id === undefined ? "" : `There is no session "${id}" to finish. `
    return yield* usageError(`${missing}Say what to do: wakeline run "PROMPT", or pipe the prompt in.`)
  }

  const ends: Array<TurnEnd> = []
  const collectEnds: Extension = (ctx) => ctx.on((event) => event.type === "turn.ended" && ends.push(event))
  const use = flags.json ? [collectEnds] : [collectEnds, showProgress(process.stderr)]

  const runtime = yield* openCodingRuntime(flags, { ...models, interactive: false, use })
  // Paused, so that a turn which a kill cut short cannot end, and the agent go idle, before the prompt is queued.
  const agent = yield* runtime.agent({ id, ...codingDefinition(cwd), paused: true })
  const events = flags.json ? agent.events({ after: stored?.seq }) : Stream.empty
  const printing = yield* Effect.fork(Stream.runForEach(events, printJson))

  const signal = yield* work(agent, prompt)
  // Ctrl-C means "stop this work". Other signals mean only "stop this process", and the next run goes on.
  if (signal === "SIGINT") yield* agent.cancel()

  const end = ends.at(-1)
  const answer = end?.text ?? (yield* storedAnswer(agent))
  const { state, usage } = yield* agent.status()
  const inspection = yield* runtime.inspect(agent.id)
  const waiting = describeWaiting(inspection)
  yield* agent.close()
  yield* evenIfUnread(Fiber.join(printing))

  if (!flags.json) {
    if (!signal && !end && state === "idle")
      yield* note(waiting.length > 0 ? "Nothing was due." : "Nothing was pending.")
    if (!signal) yield* evenIfUnread(printAnswer(answer, end?.reason === "completed" && process.stderr.isTTY))
    yield* note(`session ${agent.id}: ${describeUsage(usage.tree)}`)
  }

  yield* noteWaiting(waiting, cwd)

  if (signal) return yield* stoppedBy(signal)
  if (state === "waiting" && inspection.asks.length > 0) {
    const chat = `wakeline --session ${shellWord(agent.id)}`
    return yield* failed(`The session waits for an approval or an answer. Give it in the chat: ${chat}`)
  }
  if (state === "closed") return yield* failed("The session closed before its work was done. Run it again to go on.")
  yield* exitFor(end)
})

/** `wakeline run`. */
export const run: Command = command(
  {
    name: "run",
    usage: "[PROMPT] [flags]",
    summary: "Run an agent until its work is done (also: wakeline -p)",
    details: [
      "The answer goes to stdout and progress to stderr. Piped stdin joins the prompt.",
      "With a session and no prompt, it finishes what is pending, such as a turn that was killed.",
      "Ctrl-C cancels the turn. After any other stop, the next run of the session continues it.",
    ],
    examples: [
      'wakeline run "Why does the build fail?"',
      'git diff | wakeline run --permissions read-only "Review this change"',
      'wakeline run --session fix --permissions full --max-cost 2 "Make the tests pass"',
      'wakeline run --provider openai --model qwen3:8b --fallback anthropic:claude-sonnet-5-6 "Explain this project"',
      'wakeline run --continue "Now add a test for that"',
    ],
  },
  parameters,
  handler,
)
