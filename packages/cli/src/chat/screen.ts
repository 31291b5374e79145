// The one component on the terminal. It draws the chat's state, and turns keys into intents.
import { type Component, matchesKey, type SelectItem, SelectList, type TUI } from "@earendil-works/pi-tui"
import * as Effect from "effect/Effect"
import type { Style } from "../view/style.ts"
import { type ChatState, drawActivity, isWorking } from "./activity.ts"
import { typedText } from "./attachments.ts"
import { Composer, listTheme } from "./composer.ts"
import { FileMenu } from "./file-menu.ts"
import { DRAFT, type Focus, type Intent, KEYS, type Key, press, settle } from "./focus.ts"
import { beginningWith, commandRows, completions, type Entry } from "./help.ts"
import { drawHistory } from "./history.ts"
import { type Canvas, fit, type Lines } from "./lines.ts"
import { drawStatus } from "./status-line.ts"
import { isFromUser } from "./view.ts"

const PICKER_ROWS = 8
const COMMAND_ROWS = 18
/** The editor cannot lay out a wide character in less. Narrower terminals see the left of it. */
const MIN_WIDTH = 12

/** What the screen shows, and whom it tells. */
export interface ScreenHost {
  readonly banner: () => string
  readonly state: () => ChatState
  readonly onIntent: (intent: Intent) => void
  /** Asks for `offerFiles` or `offerSkills` to be called with what there is now. */
  readonly onLookup: (what: "files" | "skills") => void
}

/** The chat's screen. */
export class Screen implements Component {
  private readonly draft: Composer
  /** For a waiting message or an answer. */
  private readonly side: Composer
  private readonly menu = new FileMenu(() => this.host.onLookup("files"))
  private skills: ReadonlyArray<Entry> = []
  private focus: Focus = DRAFT
  private picker: SelectList | undefined
  private onLastFrame: (() => void) | undefined

  constructor(
    private readonly tui: TUI,
    private readonly style: Style,
    private readonly host: ScreenHost,
  ) {
    this.draft = new Composer(tui, style, style.dim)
    this.side = new Composer(tui, style, style.cyan)
    tui.addChild(this)
    tui.setFocus(this)
    tui.requestRender()
  }

  /** Puts text in the editor, before what has been typed since. */
  restore(text: string): void {
    this.draft.text = [text, this.draft.text].filter(Boolean).join("\n\n")
    this.tui.requestRender()
  }

  offerFiles(files: ReadonlyArray<string>): void {
    this.menu.offer(files)
    this.tui.requestRender()
  }

  offerSkills(skills: ReadonlyArray<Entry>): void {
    this.skills = skills
    this.tui.requestRender()
  }

  /** Adds to what the up arrow recalls. */
  remember(text: string): void {
    this.draft.remember(text)
  }

  /** Shows a list in the editor's place, and gives the value that is chosen, if one is. */
  pick(items: Array<SelectItem>): Effect.Effect<string | undefined> {
    return Effect.async((resume) => {
      const done = (item?: SelectItem): void => {
        this.picker = undefined
        resume(Effect.succeed(item?.value))
      }
      const layout = { minPrimaryColumnWidth: 20, maxPrimaryColumnWidth: 56 }
      this.picker = new SelectList(items, PICKER_ROWS, listTheme(this.style), layout)
      this.picker.onSelect = done
      this.picker.onCancel = done
      this.tui.requestRender()
    })
  }

  /** Leaves only the history on the terminal. */
  finish(): Effect.Effect<void> {
    return Effect.async((resume) => {
      this.onLastFrame = () => resume(Effect.void)
      this.tui.requestRender()
    })
  }

  handleInput(data: string): void {
    if (this.picker) this.picker.handleInput(data)
    else if (!(this.isTyping && this.menu.press(this.keyOf(data), this.editor))) this.react(data)
  }

  private react(data: string): void {
    const state = this.host.state()
    const { editor } = this
    const { text } = editor
    const situation = { ...this.targets(state), text, working: isWorking(state) }
    const { focus, intent, editor: effect } = press(this.keyOf(data), situation)

    if (effect === "type") editor.type(data)
    if (text === "" && editor.text.startsWith("/")) this.host.onLookup("skills")
    if (effect === "complete") editor.text = this.commandsFor(text).map(({ name }) => `/${name} `)[0] ?? text
    if (effect === "clear") {
      editor.remember(text)
      editor.text = ""
    }

    if (focus.on !== this.focus.on) {
      const edited = state.view.inbox.find(({ id }) => focus.on === "editing" && focus.id === id)
      this.side.text = edited ? typedText(edited.content) : ""
    }
    this.focus = focus
    if (intent) this.host.onIntent(intent)
  }

  render(columns: number): Array<string> {
    const canvas = { width: columns, style: this.style }
    const state = this.host.state()
    const history = [fit(this.host.banner(), columns), ...drawHistory(state.view.past, canvas)]
    if (this.onLastFrame) {
      // The frame is written once this has returned.
      queueMicrotask(this.onLastFrame)
      return history
    }

    const roomy = { ...canvas, width: Math.max(MIN_WIDTH, columns) }
    const focus = settle(this.targets(state))
    const live = [...drawActivity(state, focus, roomy), ...this.drawInput(state, focus, roomy)]
    return [...history, ...live.map((line) => fit(line, columns))]
  }

  invalidate(): void {}

  private get editor(): Composer {
    return this.focus.on === "editing" || this.focus.on === "answering" ? this.side : this.draft
  }

  /** An answer is sent as it is typed, so it attaches nothing. */
  private get isTyping(): boolean {
    return this.focus.on === "draft" || this.focus.on === "editing"
  }

  private commandsFor(text: string): ReadonlyArray<Entry> {
    return [...completions(text), ...beginningWith(text, this.skills)].slice(0, COMMAND_ROWS)
  }

  private targets({ view, ask }: ChatState): Parameters<typeof settle>[0] {
    return { focus: this.focus, ask, queue: view.inbox.filter(isFromUser).map(({ id }) => id) }
  }

  private keyOf(data: string): Key {
    const key = KEYS.find((known) => matchesKey(data, known)) ?? "other"
    const isNewLine = key === "enter" && (data === "\n" || (this.focus.on !== "ask" && this.editor.continues))
    return isNewLine ? "other" : key
  }

  private drawInput(state: ChatState, focus: Focus, canvas: Canvas): Lines {
    const { width, style } = canvas
    const rule = style.dim("─".repeat(width))
    if (this.picker) return [rule, ...this.picker.render(width), rule, style.dim("↑↓ move · enter open · esc back")]

    const files = this.isTyping ? this.menu.draw(this.editor, style) : []
    if (files.length > 0) return [...this.editor.draw(width), ...files]

    const { text } = this.draft
    const matches = focus.on === "draft" ? commandRows(this.commandsFor(text)) : []
    const footer = matches.length > 0 ? matches.map(style.dim) : drawStatus(state, focus, text !== "", canvas)
    return [...this.editor.draw(width), ...footer]
  }
}
