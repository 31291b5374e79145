// Borrows the terminal, and gives it back however the process ends.
import { ProcessTerminal, setCapabilities, TUI } from "@earendil-works/pi-tui"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"

/** Puts the terminal in raw mode for a scope. Meanwhile `onStderr` gets what would be written across the screen. */
export const borrowTerminal = (onStderr: (text: string) => void): Effect.Effect<TUI, never, Scope> =>
  Effect.suspend(() => {
    // Without hyperlinks, the address behind a model's link is printed.
    setCapabilities({ images: null, trueColor: false, hyperlinks: false })
    const terminal = new ProcessTerminal()
    const tui = new TUI(terminal)
    const { write } = process.stderr
    let isBorrowed = true

    const giveBack = (): void => {
      process.stderr.write = write
      try {
        if (isBorrowed) tui.stop()
        // The library changes the keyboard's mode on a timer, which may have fired after the first stop.
        else terminal.stop()
      } catch {
        // A terminal that has hung up has no mode to restore.
      }
      isBorrowed = false
    }

    const borrow = (): TUI => {
      // First among the listeners, so that the last message is written to a sound terminal.
      process.prependListener("uncaughtException", giveBack).on("exit", giveBack)
      process.stdin.on("error", () => {})
      process.stderr.write = (chunk: string | Uint8Array, ...rest: ReadonlyArray<unknown>): boolean => {
        onStderr(Buffer.from(chunk).toString())
        for (const done of rest) if (typeof done === "function") done()
        return true
      }
      tui.start()
      return tui
    }
    return Effect.acquireRelease(Effect.sync(borrow), () => Effect.sync(giveBack))
  })

/** Waits until the keyboard is gone, as when its window closes and no signal says so. */
export const hangUp: Effect.Effect<void> = Effect.async((resume) => {
  const gone = (): void => resume(Effect.void)
  process.stdin.once("end", gone).once("error", gone)
})
