// The chat, from taking the terminal to giving it back.
import { homedir } from "node:os"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Queue from "effect/Queue"
import type { Runtime } from "wakeline/effect"
import manifest from "../../../../package.json" with { type: "json" }
import type { AgentFlags } from "../config/agent.ts"
import { nextSignal, type Signal, stoppedBy } from "../process/lifecycle.ts"
import { note } from "../process/output.ts"
import type { HandlerReturn } from "../syntax/command.ts"
import { describeUsage } from "../view/figures.ts"
import { type Style, styleFor } from "../view/style.ts"
import { oneLine, shellWord } from "../view/text.ts"
import { type ChatState, FRAME_MS, isWorking } from "./activity.ts"
import { typedText } from "./attachments.ts"
import type { Chat, ChatEffect } from "./context.ts"
import type { Intent } from "./focus.ts"
import { skillEntries } from "./help.ts"
import { carryOut } from "./intents.ts"
import { Screen } from "./screen.ts"
import { ChatSession, type OpenOptions } from "./session.ts"
import { borrowTerminal, hangUp } from "./terminal.ts"
import { isFromUser } from "./view.ts"

/** How a chat begins. `first` is carried out as if it had been typed. */
export interface Start {
  readonly runtime: Runtime
  readonly flags: AgentFlags
  readonly options: OpenOptions
  readonly mode: Chat["mode"]
  readonly first: Intent | undefined
}

const bannerOf = ({ agent, options: { cwd } }: ChatSession, style: Style): string => {
  const home = homedir()
  const place = cwd === home || cwd.startsWith(`${home}/`) ? `~${cwd.slice(home.length)}` : cwd
  const facts = `${manifest.version} · ${oneLine(place, 200)} · permissions: ${agent.permissions}`
  return `${style.bold("wakeline")} ${style.dim(facts)}`
}

const pollAgent = ({ agent }: ChatSession): Effect.Effect<Pick<ChatState, "status" | "ask">> =>
  Effect.all({ status: agent.status(), ask: Effect.map(agent.asks(), ([oldest]) => oldest) })

/** Runs the chat until the user or a signal ends it. */
export const runChat = Effect.fnUntraced(function* ({ runtime, flags, options, mode, first }: Start): HandlerReturn {
  const style = styleFor(process.stdout)
  const intents = yield* Queue.unbounded<Intent>()
  const ended = yield* Deferred.make<Signal | undefined>()
  const changed = yield* Effect.makeLatch()
  const open = (next: OpenOptions): ChatEffect<ChatSession> =>
    ChatSession.open(runtime, next, () => changed.unsafeOpen())

  let current = yield* open(options)
  let seen = yield* pollAgent(current)
  yield* Effect.addFinalizer(() => current.close())

  const state = (): ChatState => ({ ...seen, view: current.view, now: Date.now() })

  // Leaving waits its turn, so that what was typed before it is stored. Asked for twice, it does not wait.
  let isLeaving = false
  const onIntent = (intent: Intent): void => {
    const leaves = intent.do === "quit" || intent.do === "interrupt"
    if (leaves && isLeaving) Deferred.unsafeDone(ended, Effect.succeed(undefined))
    isLeaving ||= leaves
    intents.unsafeOffer(intent)
  }

  const onTerminal = Effect.gen(function* () {
    const tui = yield* borrowTerminal((text) => current.note("warning", text.trim()))
    const inBackground = yield* FiberSet.makeRuntime()
    const onLookup = (what: "files" | "skills"): void => {
      const { files, skills } = current.workspace
      const offer =
        what === "files"
          ? Effect.map(files, (paths) => screen.offerFiles(paths))
          : Effect.map(skills, (found) => screen.offerSkills(skillEntries(found)))
      inBackground(Effect.catchAll(offer, ({ message }) => Effect.sync(() => current.note("warning", message))))
    }
    const screen: Screen = new Screen(tui, style, {
      banner: () => bannerOf(current, style),
      state,
      onIntent,
      onLookup,
    })

    const show = (session: ChatSession): void => {
      current = session
      for (const item of current.view.past) {
        if (item.kind === "message" && isFromUser(item.message)) screen.remember(typedText(item.message.content))
      }
      changed.unsafeOpen()
    }

    const chat: Chat = {
      runtime,
      flags,
      mode,
      shells: yield* FiberSet.make(),
      screen,
      current: () => current,
      isWorking: () => isWorking(state()),
      note: (tone, text) => current.note(tone, text),
      end: (signal) => Deferred.succeed(ended, signal),
      switchSession: (next) => {
        const { reopenOptions } = current
        return current.close().pipe(
          Effect.zipRight(next),
          Effect.flatMap((change) => open({ ...reopenOptions, ...change })),
          Effect.tapError(() => Effect.map(open(reopenOptions), show)),
          Effect.map(show),
        )
      },
    }

    const refresh = Effect.gen(function* () {
      changed.unsafeClose()
      seen = yield* pollAgent(current)
      tui.requestRender()
      yield* isWorking(state()) && !seen.ask ? Effect.timeoutOption(changed.await, FRAME_MS) : changed.await
    })

    show(current)
    if (first) intents.unsafeOffer(first)
    const signal = yield* Effect.raceAll([
      ended,
      nextSignal,
      Effect.as(hangUp, "SIGHUP" as const),
      Effect.forever(refresh),
      Effect.forever(Effect.flatMap(intents.take, (intent) => carryOut(chat, intent))),
    ])

    // As for `run`: Ctrl-C means "stop this work", and any other ending leaves the turn to the next open.
    if (signal === "SIGINT") yield* Effect.ignore(current.agent.cancel())
    yield* screen.finish()
    return signal
  })

  const signal = yield* Effect.scoped(onTerminal)
  if (!current.isBlank) {
    const { id } = current.agent
    const { usage, working } = yield* current.agent.status()
    yield* note(`session ${id}: ${describeUsage(usage.tree)}`)
    yield* note(`${working ? "Its turn goes on" : "Go on"} with: wakeline --session ${shellWord(id)}`)
  }
  if (signal) return yield* stoppedBy(signal)
})
