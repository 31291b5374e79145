// What the slash commands do.
import type { SelectItem } from "@earendil-works/pi-tui"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { FiberSet } from "effect/FiberSet"
import * as MutableRef from "effect/MutableRef"
import type { Scope } from "effect/Scope"
import type { Block, Permissions, Runtime, SessionInfo } from "wakeline/effect"
import { type RestoredFile, restoreFiles } from "wakeline/tools"
import type { AgentFlags } from "../config/agent.ts"
import { configuredModels, qualifiedModel } from "../config/models.ts"
import { sessionsIn } from "../config/session.ts"
import { workspaceGuards } from "../config/workspace.ts"
import { failed } from "../process/failure.ts"
import type { Signal } from "../process/lifecycle.ts"
import { suggestion } from "../syntax/suggestion.ts"
import { describeDuration, describeFile } from "../view/describe.ts"
import { columns, counted, oneLine, shellWord } from "../view/text.ts"
import { compose } from "./attachments.ts"
import type { Conversation, Opening } from "./conversation.ts"
import { type CommandName, completions, type Entry, HELP, skillEntries } from "./help.ts"
import type { Screen } from "./screen.ts"
import type { Tone } from "./view.ts"

/** A command at work. Its error is shown, and the chat goes on. */
export type Acting<A = unknown> = Effect.Effect<A, unknown, FileSystem | Scope>

/** What the commands act on. */
export interface Chat {
  readonly runtime: Runtime
  readonly flags: AgentFlags
  /** The mode in which sessions are opened. */
  readonly mode: MutableRef.MutableRef<Permissions | undefined>
  /** The user's own commands that are running. */
  readonly shells: FiberSet
  readonly screen: Screen
  readonly current: () => Conversation
  readonly isWorking: () => boolean
  readonly note: (tone: Tone, text: string) => void
  /** Closes the session, and then opens the one that `next` gives. If that fails, the first is opened again. */
  readonly move: (next: Acting<Partial<Opening>>) => Acting<void>
  /** Ends the chat, as the signal would if one is given. */
  readonly end: (signal: Signal | undefined) => Effect.Effect<unknown>
}

type Handler = (chat: Chat, argument: string) => Acting

/** Leaving a session would cut its turn short. */
const whenIdle =
  (handler: Handler): Handler =>
  (chat, argument) =>
    chat.isWorking() ? failed("The agent is working. Wait for it, or cancel with Esc.") : handler(chat, argument)

const changeModel = whenIdle(
  Effect.fnUntraced(function* ({ flags, current, move, note }, argument) {
    const { cwd, model: before } = current().again
    const chosen = qualifiedModel.read(argument)
    if (chosen === undefined) return yield* failed(`/model takes ${qualifiedModel.expects}.`)

    const provider = chosen.provider ?? (before.provider === "anthropic" ? "anthropic" : "openai")
    // The window and the API that the flags name are those of the first model.
    const choice = { provider, model: chosen.model, contextWindow: undefined, api: undefined }
    const { model } = yield* configuredModels({ ...flags, ...choice }, cwd)
    yield* move(Effect.succeed({ model }))
    note("info", `The model is now ${model.id}.`)
  }),
)

const pickerItem = ({ id, title, updated, due }: SessionInfo): SelectItem => ({
  value: id,
  label: oneLine(title, 52) || "(no message)",
  description: oneLine(`${describeDuration(Math.max(0, Date.now() - updated))} ago · ${id}${due ? " · due" : ""}`, 80),
})

const resume: Handler = Effect.fnUntraced(function* ({ runtime, screen, current, move }, argument) {
  const { agent, again } = current()
  const sessions = yield* sessionsIn(runtime, again.cwd)
  const others = sessions.filter(({ id }) => id !== agent.id)

  if (argument && !sessions.some(({ id }) => id === argument)) {
    const { root } = yield* runtime.session(argument)
    return yield* failed(`"${argument}" is no session of this workspace. Try: wakeline --session ${shellWord(root)}`)
  }
  if (!argument && others.length === 0) return yield* failed("No other session has worked in this workspace.")

  const id = argument || (yield* screen.pick(others.map(pickerItem)))
  if (id !== undefined && id !== agent.id) yield* move(Effect.succeed({ id }))
})

const fork: Handler = Effect.fnUntraced(function* ({ runtime, current, move, note }, argument) {
  const { agent, isBlank } = current()
  if (isBlank) return yield* failed("There is nothing to fork yet.")

  yield* move(runtime.fork(agent.id, { as: argument || undefined }))
  note("info", `This is now session ${current().agent.id}, a fork of ${agent.id}.`)
})

const undo: Handler = Effect.fnUntraced(function* ({ runtime, flags, screen, current, move, note }) {
  const { agent, view, again } = current()
  const { spoken } = view
  if (spoken === undefined) return yield* failed("There is nothing to undo.")

  const notes: Array<string> = []
  let files: ReadonlyArray<RestoredFile> = []
  // The files are restored while no session is open, so that neither takes that for a change from outside.
  yield* move(
    Effect.gen(function* () {
      const { id, at } = yield* runtime.fork(agent.id, { beforeTurn: spoken.turn, moveTimers: true })
      const guards = yield* workspaceGuards(flags.db, again.cwd)
      files = yield* restoreFiles(runtime, agent.id, { ...guards, after: at, onNote: (text) => notes.push(text) })
      return { id }
    }),
  )

  const undone = files.filter(({ outcome }) => outcome !== "skipped").map(describeFile)
  note("info", [`Undid turn ${spoken.turn}. Session ${agent.id} still has it.`, ...undone, ...notes].join("\n"))
  for (const file of files) if (file.outcome === "skipped") note("warning", describeFile(file))
  screen.restore(spoken.texts.join("\n\n"))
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
  Effect.fnUntraced(function* ({ mode, move, note }, argument) {
    const [chosen, meaning] = MODES.find(([name]) => name === argument.toLowerCase()) ?? []
    if (chosen === undefined) return yield* failed("/permissions takes read-only, workspace or full.")

    MutableRef.set(mode, chosen)
    yield* move(Effect.succeed({}))
    note("info", `The mode is now ${chosen}. ${meaning}`)
  }),
)

const diff: Handler = ({ current, note }) =>
  Effect.map(current().workspace.changes, (diffs) => {
    for (const text of diffs) current().show({ kind: "diff", text })
    note("info", `${counted(diffs.length, "file")} changed by the agent.`)
  })

const startAnew = whenIdle(({ move }) => move(Effect.succeed({ id: undefined })))

const quit: Handler = ({ end }) => end(undefined)

const HANDLERS: Readonly<Record<CommandName, Handler>> = {
  help: ({ note, current }) => Effect.sync(() => note("info", `${HELP}\n\nThis is session ${current().agent.id}.`)),
  model: (chat, argument) =>
    argument
      ? changeModel(chat, argument)
      : Effect.sync(() => chat.note("info", `The model is ${chat.current().again.model.id}. "/model ID" changes it.`)),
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

/** A typed text with what it attaches. */
export const messageOf = ({ current, note }: Chat, text: string): Acting<ReadonlyArray<Block>> =>
  compose(current().workspace, text, (warning) => note("warning", warning))

const useSkill = (chat: Chat, line: string): Acting =>
  messageOf(chat, line).pipe(
    Effect.flatMap((content) => chat.current().agent[chat.isWorking() ? "steer" : "followup"](content)),
    Effect.tapError(() => Effect.sync(() => chat.screen.restore(line))),
  )

/** Runs a line such as "/model small". The start of a command's name will do, and a skill needs all of its own. */
export const runCommand = (chat: Chat, line: string): Acting =>
  Effect.flatMap(chat.current().workspace.skills, (skills) => runAmong(chat, line, skillEntries(skills)))

const runAmong = (chat: Chat, line: string, skills: ReadonlyArray<Entry>): Acting => {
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
