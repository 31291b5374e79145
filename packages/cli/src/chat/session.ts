// One open session, and the view of it.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Agent, AgentContext, Delta, Model, Runtime, SessionEvent, WakelineError } from "wakeline/effect"
import { type AgentWorkspace, workspaceOf } from "wakeline/tools"
import { codingDefinition } from "../config/agent.ts"
import { counted, shellWord } from "../view/text.ts"
import { append, emptyView, fold, type Item, type Tone, type View } from "./view.ts"

/** How much of a resumed session's history is shown. */
const HISTORY_ITEMS = 300

/** Which session to open, where, and with what. Without an `id` it is a new one. */
export interface OpenOptions {
  readonly id: string | undefined
  readonly cwd: string
  readonly model: Model
}

/** Hears an agent and its descendants, those that are already open included. Gives the ids of those. */
const listen = Effect.fnUntraced(function* (
  root: Agent,
  hear: (event: SessionEvent | Delta) => void,
): Effect.fn.Return<ReadonlyArray<string>> {
  const heard = new WeakSet<AgentContext>()
  const attach = (ctx: AgentContext): void => {
    if (!heard.has(ctx)) ctx.on(hear)
    heard.add(ctx)
  }
  root.ctx.descendants(attach)

  const open = [root]
  for (const agent of open) {
    attach(agent.ctx)
    open.push(...(yield* agent.children()))
  }
  return open.map(({ id }) => id)
})

const shortened = (view: View): View => {
  const hidden = view.past.length - HISTORY_ITEMS
  if (hidden <= 0) return view

  const text = `… ${counted(hidden, "earlier item")}. "wakeline log ${shellWord(view.session)}" shows all.`
  return { ...view, past: [{ kind: "note", tone: "info", text }, ...view.past.slice(hidden)] }
}

/** A session that the chat has open. */
export class ChatSession {
  view: View

  private constructor(
    private readonly runtime: Runtime,
    readonly agent: Agent,
    readonly workspace: AgentWorkspace,
    readonly options: OpenOptions,
    private readonly onChange: () => void,
  ) {
    this.view = emptyView(agent.id)
  }

  /** Opens a session and reads its history. A turn that was cut short goes on. */
  static open(runtime: Runtime, options: OpenOptions, onChange: () => void): Effect.Effect<ChatSession, WakelineError> {
    const { id, cwd, model } = options
    return Effect.flatMap(runtime.agent({ id, model, ...codingDefinition(cwd) }), (agent) =>
      workspaceOf(agent).pipe(
        Effect.map((workspace) => new ChatSession(runtime, agent, workspace, options, onChange)),
        Effect.tap((session) => session.catchUp()),
        Effect.onError(() => agent.close()),
      ),
    )
  }

  /** Whether it is a new session that nothing has been said to. Such a one is not kept. */
  get isBlank(): boolean {
    const { past, inbox } = this.view
    return this.options.id === undefined && inbox.length === 0 && past.every(({ kind }) => kind === "note")
  }

  /** How to open it again. */
  get reopenOptions(): OpenOptions {
    return { ...this.options, id: this.isBlank ? undefined : this.agent.id }
  }

  note(tone: Tone, text: string): void {
    this.show({ kind: "note", tone, text })
  }

  /** Adds to the history on the screen, and not to the log. */
  show(item: Item): void {
    this.view = append(this.view, item)
    this.onChange()
  }

  close(): Effect.Effect<void> {
    const discard = Effect.suspend(() =>
      this.isBlank ? Effect.ignore(this.runtime.delete(this.agent.id)) : Effect.void,
    )
    return Effect.zipRight(this.agent.close(), discard)
  }

  /** Listens before it reads, so that no event falls between the two. The fold passes over repeats. */
  private catchUp(): Effect.Effect<void, WakelineError> {
    return Effect.gen(this, function* () {
      let early: Array<SessionEvent | Delta> | undefined = []
      const open = yield* listen(this.agent, (event) => {
        if (early) early.push(event)
        else this.view = fold(this.view, event)
        this.onChange()
      })

      const { seq } = yield* this.agent.status()
      const stored = this.agent.events({ follow: false }).pipe(Stream.takeWhile((event) => event.seq <= seq))
      const view = shortened(yield* Stream.runFold(stored, this.view, fold))

      // A kill leaves no word of the children that it ended.
      const children = view.children.filter(({ session }) => open.includes(session))
      this.view = early.reduce(fold, { ...view, children })
      early = undefined
    })
  }
}
