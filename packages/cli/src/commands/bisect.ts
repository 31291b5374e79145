import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Runtime } from "wakeline/effect"
import type { Moment } from "wakeline/tools"
import { agentFlags } from "../config/agent.ts"
import { historyFlags, openHistory } from "../config/checkpoints.ts"
import { openStored } from "../config/database.ts"
import { failed, usageError } from "../process/failure.ts"
import { note, print } from "../process/output.ts"
import { type Command, command } from "../syntax/command.ts"
import { age, anyText, flag, oneOf, operand, operands, text } from "../syntax/flags.ts"
import { oneLine, plain, shellWord } from "../view/text.ts"

const DOUBTS = {
  overlap: "Other calls ran at the same time, and the change may be theirs.",
  "cut-off": "That call was cut off, so the change may have come after it.",
}

const describe = ({ edge, author }: Moment): string =>
  `${edge} ${author.tool} call ${author.call} of turn ${author.turn}`

/** A call's arguments. A fork has no copy of its source's children, so they may be gone. */
const argumentsOf = (runtime: Runtime, session: string, call: string): Effect.Effect<Option.Option<string>> =>
  runtime.events(session, { follow: false }).pipe(
    Stream.mapConcat((event) => {
      if (event.type === "inner.started") return event.call === call ? [event.input] : []
      const blocks = event.type === "model.replied" ? event.content : []
      return blocks.flatMap((block) => (block.type === "call" && block.id === call ? [block.input] : []))
    }),
    Stream.map((input) => oneLine(typeof input.command === "string" ? input.command : JSON.stringify(input), 200)),
    Stream.runHead,
    Effect.orElseSucceed(Option.none),
  )

/** `wakeline bisect`. */
export const bisect: Command = command(
  {
    name: "bisect",
    usage: "ID [flags] -- COMMAND",
    summary: "Find the call after which a command fails",
    details: [
      "The command runs in the sandbox, in temporary copies of the session's checkpoints with today's ignored files.",
      "It prints the fork that goes back to just before that call. It exits 1 if there is no such call.",
    ],
    examples: ["wakeline bisect fix -- npm test", "wakeline bisect fix -- sh -c 'make && make check'"],
  },
  {
    session: operand("ID", text),
    words: operands("COMMAND", anyText),
    permissions: flag(
      "permissions MODE",
      oneOf(["workspace", "full"]),
      "workspace (the default), or full for no sandbox",
    ),
    allowNet: agentFlags.allowNet,
    timeoutMs: flag("timeout AGE", age, "A run that takes longer has failed (default: 10m)"),
    ...historyFlags,
  },
  Effect.fnUntraced(function* ({ session, words, permissions, allowNet, timeoutMs, ...flags }) {
    if (words.length === 0)
      return yield* usageError(`Name the command: wakeline bisect ${shellWord(session)} -- npm test`)

    const runtime = yield* openStored(flags.db)
    const history = yield* openHistory(runtime, session, flags)
    const found = yield* history.bisect({
      command: words,
      unconfined: permissions === "full",
      allowHosts: allowNet,
      timeoutMs,
      onTrial: (moment, passed) => Effect.runSync(note(`${passed ? "passes" : "fails "} ${describe(moment)}`)),
    })
    if (found.outcome === "passes") return yield* failed("The command passes after the session's last change.")
    if (found.output.trim() !== "") yield* note(found.output.trimEnd())
    if (found.outcome !== "found")
      return yield* failed("The command fails at the start too, and wherever it was tried.")

    const { edge, author, at } = found.moment
    const verdict = `The command first fails ${describe(found.moment)}.`
    if (edge === "before") return yield* failed(`${verdict} You, or a background job, changed the files between calls.`)

    // A URL may hold a password.
    const database = flags.db === undefined ? "" : ` --db ${flags.db.includes("://") ? "URL" : shellWord(flags.db)}`
    const where = history.cwd === process.cwd() ? "" : ` --cwd ${shellWord(history.cwd)}`
    const lines = [
      verdict,
      ...Option.toArray(yield* argumentsOf(runtime, author.session, author.call)).map((input) => `  ${input}`),
      ...(author.doubt ? [DOUBTS[author.doubt]] : []),
      "To go back to just before it:",
      `  wakeline fork ${shellWord(session)} --at ${at} --restore-files${where}${database}`,
    ]
    yield* print(plain(`${lines.join("\n")}\n`))
  }),
)
