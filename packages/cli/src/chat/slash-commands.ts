// What the slash commands do.
import type { SelectItem } from "@earendil-works/pi-tui"
import * as Effect from "effect/Effect"
import * as MutableRef from "effect/MutableRef"
import type { Permissions, SessionInfo } from "wakeline/effect"
import { type RestoredFile, restoreFiles } from "wakeline/tools"
import { configuredModels, qualifiedModel } from "../config/models.ts"
import { sessionsIn } from "../config/session.ts"
import { workspaceGuards } from "../config/workspace.ts"
import { failed } from "../process/failure.ts"
import { suggestion } from "../syntax/suggestion.ts"
import { describeRestoredFile } from "../view/calls.ts"
import { describeAge } from "../view/figures.ts"
import { columns, counted, oneLine, shellWord } from "../view/text.ts"
import { type Chat, type ChatEffect, messageOf } from "./context.ts"
import { type CommandName, completions, type Entry, HELP, skillEntries } from "./help.ts"

type Handler = (chat: Chat, argument: string) => ChatEffect

/** Leaving a session would cut its turn short. */
const whenIdle =
  (handler: Handler): Handler =>
  (chat, argument) =>
    chat.isWorking() ? failed("The agent is working. Wait for it, or cancel with Esc.") : handler(chat, argument)

const changeModel = whenIdle(
  Effect.fnUntraced(function* ({ flags, current, switchSession, note }, argument) {
    const { cwd, model: before } = current().options
    const chosen = qualifiedModel.read(argument)
    if (chosen === undefined) return yield* failed(`/model takes ${qualifiedModel.expects}.`)

    const provider = chosen.provider ?? (before.provider === "anthropic" ? "anthropic" : "openai")
    // The window and the API that the flags name are those of the first model.
    const choice = { provider, model: chosen.model, contextWindow: undefined, api: undefined }
    const { model } = yield* configuredModels({ ...flags, ...choice }, cwd)
    yield* switchSession(Effect.succeed({ model }))
    note("info", `The model is now ${model.id}.`)
  }),
)

const pickerItem = ({ id, title, updated, due }: SessionInfo): SelectItem => ({
  value: id,
  label: oneLine(title, 52) || "(no message)",
  description: oneLine(`${describeAge(updated, Date.now())} · ${id}${due ? " · due" : ""}`, 80),
})

const resume: Handler = Effect.fnUntraced(function* ({ runtime, screen, current, switchSession }, argument) {
  const { agent, options } = current()
  const sessions = yield* sessionsIn(runtime, options.cwd)
  const others = sessions.filter(({ id }) => id !== agent.id)

  if (argument && !sessions.some(({ id }) => id === argument)) {
    const { root } = yield* runtime.session(argument)
    return yield* failed(`"${argument}" is no session of this workspace. Try: wakeline --session ${shellWord(root)}`)
  }
  if (!argument && others.length === 0) return yield* failed("No other session has worked in this workspace.")

  const id = argument || (yield* screen.pick(others.map(pickerItem)))
  if (id !== undefined && id !== agent.id) yield* switchSession(Effect.succeed({ id }))
})

const fork: Handler = Effect.fnUntraced(function* ({ runtime, current, switchSession, note }, argument) {
  const { agent, isBlank } = current()
  if (isBlank) return yield* failed("There is nothing to fork yet.")

  yield* switchSession(runtime.fork(agent.id, { as: argument || undefined }))
  note("info", `This is now session ${current().agent.id}, a fork of ${agent.id}.`)
})

const undo: Handler = Effect.fnUntraced(function* ({ runtime, flags, screen, current, switchSession, note }) {
  const { agent, view, options } = current()
  const { lastUserTurn } = view
  if (lastUserTurn === undefined) return yield* failed("There is nothing to undo.")

  const notes: Array<string> = []
  let files: ReadonlyArray<RestoredFile> = []
  // The files are restored while no session is open, so that neither takes that for a change from outside.
  yield* switchSession(
    Effect.gen(function* () {
      const { id, at } = yield* runtime.fork(agent.id, { beforeTurn: lastUserTurn.turn, moveTimers: true })
      const guards = yield* workspaceGuards(flags.db, options.cwd)
      files = yield* restoreFiles(runtime, agent.id, { ...guards, after: at, onNote: (text) => notes.push(text) })
      return { id }
    }),
  )

  const undone = files.filter(({ outcome }) => outcome !== "skipped").map(describeRestoredFile)
  note("info", [`Undid turn ${lastUserTurn.turn}. Session ${agent.id} still has it.`, ...undone, ...notes].join("\n"))
  for (const file of files) if (file.outcome === "skipped") note("warning", describeRestoredFile(file))
  screen.restore(lastUserTurn.texts.join("\n\n"))
})

// In the background, so that Esc can cancel it. Its events tell of its success.
const compact: Handler = ({ current, note }) =>
  current()
    .agent.compact()
    .pipe(
      Effect.match({
        onSuccess: (compacted) => compacted || note("warning", "The history was not compacted."),
        onFailure: ({ message }) => note("error", message),
      }),
      Effect.forkScoped,
    )

const MODES: ReadonlyArray<readonly [Permissions, string]> = [
  ["read-only", "The agent can change nothing."],
  ["workspace", "The agent can change the workspace, and asks before a command leaves the sandbox."],
  ["full", "Commands run outside the sandbox, without asking."],
]

const showMode: Handler = ({ current, note }) => {
  const { permissions } = current().agent
  const rows = columns(MODES.map(([mode, meaning]) => [mode === permissions ? "→" : "", mode, meaning]))
  return Effect.sync(() => note("info", [...rows, '"/permissions MODE" changes the mode.'].join("\n")))
}

const changeMode = whenIdle(
  Effect.fnUntraced(function* ({ mode, switchSession, note }, argument) {
    const [chosen, meaning] = MODES.find(([name]) => name === argument.toLowerCase()) ?? []
    if (chosen === undefined) return yield* failed("/permissions takes read-only, workspace or full.")

    MutableRef.set(mode, chosen)
    yield* switchSession(Effect.succeed({}))
    note("info", `The mode is now ${chosen}. ${meaning}`)
  }),
)

const diff: Handler = ({ current, note }) =>
  Effect.map(current().workspace.changes, (diffs) => {
    for (const text of diffs) current().show({ kind: "diff", text })
    note("info", `${counted(diffs.length, "file")} changed by the agent.`)
  })

const startAnew = whenIdle(({ switchSession }) => switchSession(Effect.succeed({ id: undefined })))

const quit: Handler = ({ end }) => end(undefined)

const HANDLERS: Readonly<Record<CommandName, Handler>> = {
  help: ({ note, current }) => Effect.sync(() => note("info", `${HELP}\n\nThis is session ${current().agent.id}.`)),
  model: (chat, argument) =>
    argument
      ? changeModel(chat, argument)
      : Effect.sync(() =>
          chat.note("info", `The model is ${chat.current().options.model.id}. "/model ID" changes it.`),
        ),
  new: startAnew,
  clear: startAnew,
  resume: whenIdle(resume),
  fork: whenIdle(fork),
  undo: whenIdle(undo),
  compact,
  diff,
  permissions: (chat, argument) => (argument ? changeMode : showMode)(chat, argument),
  quit,
  exit: quit,
}

const useSkill = (chat: Chat, line: string): ChatEffect =>
  messageOf(chat, line).pipe(
    Effect.flatMap((content) => chat.current().agent[chat.isWorking() ? "steer" : "followup"](content)),
    Effect.tapError(() => Effect.sync(() => chat.screen.restore(line))),
  )

/** Runs a line such as "/model small". The start of a command's name will do, and a skill needs all of its own. */
export const runCommand = (chat: Chat, line: string): ChatEffect =>
  Effect.flatMap(chat.current().workspace.skills, (skills) => runAmong(chat, line, skillEntries(skills)))

const runAmong = (chat: Chat, line: string, skills: ReadonlyArray<Entry>): ChatEffect => {
  const [, word = "", argument = ""] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? []
  if (skills.some(({ name }) => `/${name}` === word.toLowerCase())) return useSkill(chat, line)
  const [command] = completions(word)

  if (command === undefined) {
    chat.screen.restore(line)
    const known = [...completions("/"), ...skills].map(({ name }) => `/${name}`)
    return failed(`There is no command ${word}.${suggestion(word, known)} To send it as text, put a space before it.`)
  }
  if (argument && !command.takes) {
    chat.screen.restore(line)
    return failed(`/${command.name} takes nothing after it. To send this as text, put a space before it.`)
  }
  return HANDLERS[command.name](chat, argument)
}
