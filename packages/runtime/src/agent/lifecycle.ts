import type * as Effect from "effect/Effect"
import type { Move } from "../session/moves.ts"
import type { State } from "../session/state.ts"
import type { Watch } from "../task/watch.ts"

interface Flags {
  readonly stage: "opening" | "open" | "draining"
  readonly paused: boolean
}

const STARTS_STEP: ReadonlyArray<Move["kind"]> = ["begin", "request", "compact"]

/** What holds an open agent's loop back. None of it is logged, and it is all that can change outside the log. */
export class Lifecycle {
  #flags: Flags

  constructor(
    paused: boolean,
    private readonly watch: Watch,
  ) {
    this.#flags = { stage: "opening", paused }
  }

  get flags(): Flags {
    return this.#flags
  }

  /** Waits until the agent's extensions have started. */
  get opened(): Effect.Effect<void> {
    return this.watch.until(() => this.#flags.stage !== "opening")
  }

  set(change: Partial<Flags>): void {
    this.#flags = { ...this.#flags, ...change }
    this.watch.changed()
  }

  /** A paused agent only obeys a cancel, and a draining one starts no step. */
  allows(move: Move, { cancelling }: State): boolean {
    const { paused, stage } = this.#flags
    return (!paused || cancelling) && !(stage === "draining" && STARTS_STEP.includes(move.kind))
  }
}

/** Lets a paused agent and its descendants go on. */
export const unpause = (agent: Pausable): void => {
  if (agent.lifecycle.flags.paused) for (const { lifecycle } of agent.subtree) lifecycle.set({ paused: false })
}

interface Pausable {
  readonly lifecycle: Lifecycle
  readonly subtree: ReadonlyArray<Pausable>
}
