// The files that are offered while an @path is typed.
import { fuzzyFilter } from "@earendil-works/pi-tui"
import type { Style } from "../view/style.ts"
import { oneLine } from "../view/text.ts"
import type { Composer } from "./composer.ts"
import type { Key } from "./focus.ts"
import type { Lines } from "./lines.ts"

const ROWS = 8

/** The files that fit a part of a path: those that hold it, shortest first, or else those with its letters in order. */
export const bestFiles = (files: ReadonlyArray<string>, typed: string): ReadonlyArray<string> => {
  const part = typed.replace(/^\.\//, "")
  if (files.includes(part)) return [part]

  const holding = files.filter((file) => file.toLowerCase().includes(part.toLowerCase()))
  const ranked =
    holding.length > 0 ? holding.sort((a, b) => a.length - b.length) : fuzzyFilter([...files], part, String)
  return ranked.slice(0, ROWS)
}

/** Completes the @path before an editor's cursor. */
export class FileMenu {
  private files: ReadonlyArray<string> = []
  private typed: string | undefined
  private matches: ReadonlyArray<string> = []
  private chosen = 0

  /** `onOpen` is told when a path is begun, so that it can offer the files as they are then. */
  constructor(private readonly onOpen: () => void) {}

  offer(files: ReadonlyArray<string>): void {
    this.files = files
    this.matches = this.typed === undefined ? [] : bestFiles(files, this.typed)
  }

  /** Acts on a key that is the menu's, and says whether it was. Enter is, once the choice has been moved. */
  press(key: Key, editor: Composer): boolean {
    if (!this.follow(editor)) return false
    const { matches, chosen } = this

    if (key === "tab" || (key === "enter" && chosen > 0)) {
      if (matches[chosen] !== undefined) editor.completeMention(matches[chosen])
      return true
    }
    if (matches.length < 2 || (key !== "up" && key !== "down")) return false
    this.chosen = (chosen + (key === "up" ? matches.length - 1 : 1)) % matches.length
    return true
  }

  /** No lines while no path is being typed. */
  draw(editor: Composer, { cyan, dim }: Style): Lines {
    if (!this.follow(editor)) return []
    const rows = this.matches.map((file, at) =>
      at === this.chosen ? cyan(`→ ${oneLine(file, 500)}`) : dim(`  ${oneLine(file, 500)}`),
    )
    return [...rows, dim(rows.length > 0 ? "↑↓ move · tab complete" : "no file of the workspace matches")]
  }

  private follow({ mention }: Composer): boolean {
    if (mention !== this.typed) {
      if (this.typed === undefined) this.onOpen()
      this.typed = mention
      this.chosen = 0
      this.offer(this.files)
    }
    return mention !== undefined
  }
}
