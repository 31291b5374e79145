import { Editor, type SelectListTheme, type TUI } from "@earendil-works/pi-tui"
import type { Style } from "../view/style.ts"
import { plain } from "../view/text.ts"
import type { Lines } from "./lines.ts"

// The library turns a tab into spaces, which would spoil a pasted Makefile. This stands for one while it is edited.
const TAB = "␉"
const PASTE_START = "\x1b[200~"
const BACKSPACE = "\x7f"
const OPEN_MENTION = /(?:^|[\s(])@(?:"([^"]*)|([^\s"]*))$/

/** How a list to choose from is coloured. */
export const listTheme = ({ cyan, dim }: Style): SelectListTheme => ({
  selectedPrefix: cyan,
  selectedText: cyan,
  description: dim,
  scrollInfo: dim,
  noMatch: dim,
})

const editable = (text: string): string => plain(text).replaceAll("\t", TAB)

/** An editor of several lines, with paste and history. */
export class Composer {
  private readonly editor: Editor

  constructor(tui: TUI, style: Style, borderColor: (text: string) => string) {
    this.editor = new Editor(tui, { borderColor, selectList: listTheme(style) }, { paddingX: 1 })
    this.editor.focused = true
  }

  /** All of its text, with long pastes spelled out. */
  get text(): string {
    return this.editor.getExpandedText().replaceAll(TAB, "\t")
  }

  set text(text: string) {
    this.editor.setText(editable(text))
  }

  /** Whether Enter would follow a backslash, which makes it a new line. */
  get continues(): boolean {
    const { line, col } = this.editor.getCursor()
    return this.editor.getLines()[line]?.[col - 1] === "\\"
  }

  /** What has been typed of the @path that ends at the cursor, if one does. */
  get mention(): string | undefined {
    const { line, col } = this.editor.getCursor()
    const [, quoted, bare] = OPEN_MENTION.exec(this.editor.getLines()[line]?.slice(0, col) ?? "") ?? []
    return quoted ?? bare
  }

  /** Puts a whole path in the place of `mention`. */
  completeMention(path: string): void {
    while (this.mention !== undefined) this.editor.handleInput(BACKSPACE)
    this.editor.insertTextAtCursor(editable(/^[\w./@-]*\w$/.test(path) ? `@${path} ` : `@"${path}" `))
  }

  remember(text: string): void {
    this.editor.addToHistory(editable(text))
  }

  type(data: string): void {
    // The library drops the control characters of ASCII from a paste, but not the further ones of Latin-1.
    this.editor.handleInput(
      data.startsWith(PASTE_START) ? data.replaceAll("\t", TAB).replace(/[\x7f-\x9f]/g, "") : data,
    )
  }

  draw(width: number): Lines {
    return this.editor.render(width)
  }
}
