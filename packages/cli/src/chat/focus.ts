// Where a key goes, as a pure function. Typing always reaches an editor: an ask is answered only by going to it.
import type { Answer, OpenAsk } from "wakeline/effect"

/** The keys that mean something to the chat itself. */
export const KEYS = [
  "enter",
  "tab",
  "shift+tab",
  "escape",
  "up",
  "down",
  "backspace",
  "delete",
  "ctrl+c",
  "ctrl+d",
] as const

/** One of `KEYS`, or `other` for text and the editor's own keys. */
export type Key = (typeof KEYS)[number] | "other"

/** `editing` and `answering` have an editor of their own, so that the draft stays as it is. */
export type Focus =
  | { readonly on: "draft" }
  | { readonly on: "queue" | "editing" | "answering"; readonly id: string }
  | { readonly on: "ask"; readonly id: string; readonly choice: number }

/** What the user wants of the session. */
export type Intent =
  | { readonly do: "steer" | "followup" | "command" | "shell"; readonly text: string }
  /** A yes or a no that was typed at an approval, and not sent. */
  | { readonly do: "explain-approval"; readonly word: string }
  | { readonly do: "edit"; readonly id: string; readonly text: string }
  | { readonly do: "withdraw"; readonly id: string }
  | { readonly do: "answer"; readonly id: string; readonly answer: Answer }
  | { readonly do: "cancel" | "wake" | "quit" | "interrupt" }

/** What a key is pressed in. */
export interface Situation {
  readonly focus: Focus
  /** The text of the editor in use. */
  readonly text: string
  /** The ids of the user's waiting messages, oldest first. */
  readonly queue: ReadonlyArray<string>
  readonly ask: OpenAsk | undefined
  readonly working: boolean
}

/** What a key does. `editor` says what becomes of the editor in use: it gets the key, is emptied, or completed. */
export interface Reaction {
  readonly focus: Focus
  readonly intent?: Intent
  readonly editor?: "type" | "clear" | "complete"
}

/** A way to answer an ask. One without an `answer` opens an editor. */
export interface Choice {
  readonly label: string
  readonly answer?: Answer
}

/** The focus at rest. */
export const DRAFT: Focus = { on: "draft" }

/** A path such as /usr/bin is no command, and nor is anything that begins with a space. */
const COMMAND = /^\/[\p{L}\d_:-]*(\s|$)/u

/** A picture in Markdown begins with ![ and is no shell command. */
const SHELL_COMMAND = /^!(?!\[)/

const VERDICT = /^(y|yes|yeah|yep|ok|okay|sure|allow|approve|n|no|nope|deny)[.!]?\s*$/i

/** The ways to answer an ask, in the order in which they are shown. */
export const choicesOf = ({ kind, tool, options = [] }: OpenAsk): ReadonlyArray<Choice> =>
  kind === "approval"
    ? [
        { label: "Yes, once", answer: true },
        { label: `Yes, and allow ${tool} for this session`, answer: "session" },
        { label: "No", answer: false },
      ]
    : [...options.map((option) => ({ label: option, answer: option })), { label: "Write an answer…" }]

/** The focus, or the draft when what it was on has gone. An open editor stays, so that its text is not lost. */
export const settle = ({ focus, queue, ask }: Pick<Situation, "focus" | "queue" | "ask">): Focus =>
  (focus.on === "queue" && !queue.includes(focus.id)) || (focus.on === "ask" && focus.id !== ask?.id) ? DRAFT : focus

/** What a key does in a situation. */
export const press = (key: Key, situation: Situation): Reaction => {
  const { focus, ask } = situation
  // An Enter that was meant for an ask or a message which has just gone must not act on something else.
  if (settle(situation) !== focus && key !== "other") return { focus: DRAFT }

  if (focus.on === "draft") return inDraft(key, situation)
  if (key === "escape" || key === "ctrl+c") return { focus: DRAFT }
  if (key === "ctrl+d" && (focus.on === "ask" || focus.on === "queue")) return inDraft(key, situation)
  if (focus.on === "ask") return ask ? inAsk(key, ask, focus.choice) : { focus: DRAFT, editor: "type" }
  return focus.on === "queue" ? inQueue(key, situation.queue, focus.id) : inSideEditor(key, focus, situation.text)
}

const toAsk = ({ id, kind, options = [] }: OpenAsk): Reaction => ({
  focus: kind === "question" && options.length === 0 ? { on: "answering", id } : { on: "ask", id, choice: 0 },
})

const inDraft = (key: Key, { text, queue, ask, working }: Situation): Reaction => {
  const focus = DRAFT
  const isBlank = !/\S/.test(text)
  const send = (as: "steer" | "followup" | "command" | "shell"): Reaction => ({
    focus,
    intent: { do: as, text: text.trimEnd() },
    editor: "clear",
  })
  const newest = queue.at(-1)

  if (key === "enter" && isBlank) return { focus, intent: { do: "wake" } }
  const sends = key === "enter" || key === "tab"
  if (sends && ask?.kind === "approval" && VERDICT.test(text)) {
    return { focus, intent: { do: "explain-approval", word: text.trim() }, editor: "clear" }
  }
  if (sends && SHELL_COMMAND.test(text)) return key === "enter" ? send("shell") : { focus }
  // What is said after a cancel must not wait behind the parked queue.
  if (key === "enter") return send(COMMAND.test(text) ? "command" : working || newest ? "steer" : "followup")
  if (key === "tab") return isBlank ? { focus } : COMMAND.test(text) ? { focus, editor: "complete" } : send("followup")
  if (key === "escape") return { focus, intent: { do: "cancel" } }
  if (key === "ctrl+c" && text) return { focus, editor: "clear" }
  if (key === "ctrl+c") return { focus, intent: { do: working ? "cancel" : "interrupt" } }
  if (key === "ctrl+d" && !text) return { focus, intent: { do: "quit" } }
  if (key === "up" && !text && newest) return { focus: { on: "queue", id: newest } }
  if (ask && (key === "shift+tab" || (key === "down" && !text))) return toAsk(ask)
  return { focus, editor: "type" }
}

const inAsk = (key: Key, ask: OpenAsk, choice: number): Reaction => {
  const { id } = ask
  const choices = choicesOf(ask)
  const answer = choices[choice]?.answer

  if (key === "down") return { focus: { on: "ask", id, choice: Math.min(choice + 1, choices.length - 1) } }
  if (key === "up") return { focus: choice === 0 ? DRAFT : { on: "ask", id, choice: choice - 1 } }
  if (key !== "enter") return key === "other" ? { focus: DRAFT, editor: "type" } : { focus: DRAFT }
  return answer === undefined
    ? { focus: { on: "answering", id } }
    : { focus: DRAFT, intent: { do: "answer", id, answer } }
}

const inQueue = (key: Key, queue: ReadonlyArray<string>, id: string): Reaction => {
  const neighbour = queue[queue.indexOf(id) + (key === "up" ? -1 : 1)]

  if ((key === "up" || key === "down") && neighbour) return { focus: { on: "queue", id: neighbour } }
  if (key === "enter") return { focus: { on: "editing", id } }
  if (key === "backspace" || key === "delete") return { focus: DRAFT, intent: { do: "withdraw", id } }
  // Above the oldest waiting message lies the editor's history.
  return key === "up" || key === "other" ? { focus: DRAFT, editor: "type" } : { focus: DRAFT }
}

const inSideEditor = (key: Key, focus: Extract<Focus, { id: string }>, text: string): Reaction => {
  const { id, on } = focus
  if (key !== "enter") return { focus, editor: "type" }
  if (!/\S/.test(text)) return on === "editing" ? { focus: DRAFT, intent: { do: "withdraw", id } } : { focus }
  return { focus: DRAFT, intent: on === "editing" ? { do: "edit", id, text } : { do: "answer", id, answer: text } }
}
