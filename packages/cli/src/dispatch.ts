import manifest from "../../../package.json" with { type: "json" }
import { acp } from "./commands/acp.ts"
import { bisect } from "./commands/bisect.ts"
import { blame } from "./commands/blame.ts"
import { chat } from "./commands/chat.ts"
import { check } from "./commands/check.ts"
import { deleteSession } from "./commands/delete.ts"
import { demo, demoAgent } from "./commands/demo.ts"
import { diff } from "./commands/diff.ts"
import { evaluate } from "./commands/eval.ts"
import { exportSession } from "./commands/export.ts"
import { fork } from "./commands/fork.ts"
import { importSession } from "./commands/import.ts"
import { log } from "./commands/log.ts"
import { mcp } from "./commands/mcp.ts"
import { prune } from "./commands/prune.ts"
import { replay } from "./commands/replay.ts"
import { request } from "./commands/request.ts"
import { run } from "./commands/run.ts"
import { schedules } from "./commands/schedules.ts"
import { send } from "./commands/send.ts"
import { serve } from "./commands/serve.ts"
import { sessions } from "./commands/sessions.ts"
import { signal } from "./commands/signal.ts"
import { trust } from "./commands/trust.ts"
import { usageError } from "./process/failure.ts"
import { print } from "./process/output.ts"
import type { Command, CommandEffect } from "./syntax/command.ts"
import { overview } from "./syntax/help.ts"
import { isProse } from "./syntax/parse.ts"
import { suggestion } from "./syntax/suggestion.ts"
import { styleFor } from "./view/style.ts"

/** In the order of the help. Each is loaded at every start, so a heavy one imports its body when it runs. */
const listed: ReadonlyArray<Command> = [
  chat,
  run,
  serve,
  acp,
  send,
  signal,
  schedules,
  sessions,
  log,
  request,
  replay,
  check,
  evaluate,
  fork,
  diff,
  blame,
  bisect,
  exportSession,
  importSession,
  deleteSession,
  prune,
  trust,
  mcp,
  demo,
]

/** Runs the command that the arguments name. */
export const dispatch = (args: ReadonlyArray<string>): CommandEffect => {
  const [first = "chat", ...rest] = args

  const command = [...listed, demoAgent].find(({ name }) => name === first)
  if (command) return command.execute(rest)

  if (first === "help" && rest[0] !== undefined && !rest[0].startsWith("-")) return dispatch([rest[0], "--help"])
  if (["help", "--help", "-h"].includes(first)) return print(overview(listed, styleFor(process.stdout)))
  if (["--version", "-v"].includes(first)) return print(`${manifest.version}\n`)

  if (!first.startsWith("-") && !isProse(first)) {
    const names = listed.map(({ name }) => name)
    const remedy = suggestion(first, names) || ' A prompt is several words in quotes: wakeline "Fix the build".'
    return usageError(`There is no command "${first}".${remedy} See "wakeline --help".`)
  }
  const at = args.findIndex((word) => word === "-p" || word === "--")
  return args[at] === "-p" ? run.execute(args.toSpliced(at, 1)) : chat.execute(args)
}
