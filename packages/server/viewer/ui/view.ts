import type { History } from "../derive/history.ts"
import type { Overview } from "../net/routes.ts"

/** A session and the moment of it that is shown. `history` grows in place, so what is cached depends on `last`. */
export interface View {
  readonly id: string
  readonly history: History
  readonly overview: Overview
  /** Asks for the overview again, after a command has changed it. */
  readonly refresh: () => void
  /** The newest event. */
  readonly last: number
  /** The chosen event. */
  readonly seq: number
  /** Whether the choice moves on to each new event. */
  readonly following: boolean
}

/** What each part of a session's page is given. */
export interface ViewProps {
  readonly view: View
}
