// When to take a snapshot. Each must be smaller than the rows since the last one, so that all the snapshots written
// for a session together are no larger than its log.
import { weigh } from "./snapshot.ts"
import type { State } from "./state.ts"

/** Rows of this size are folded in a few milliseconds. */
const SLACK = 256 * 1024
/** How many times the rows must outweigh the state: at a close or a compaction, and at any other commit. */
const GAIN = { atPause: 1.1, underWay: 2 }
/** A snapshot is written and read in one go, and rows a page at a time. So a state of this size needs the higher gain. */
const LARGE = 2 * 1024 * 1024

/** Decides for one session. `tailBytes` is the size of its rows since the last snapshot. */
export class SnapshotSchedule {
  /** The state as it was last weighed. Weighing walks all of it, so that waits until the rows have doubled. */
  private weight = 0

  isDue(state: State, tailBytes: number, hasCompacted: boolean): boolean {
    if (hasCompacted) return this.pays(state, tailBytes + SLACK, GAIN.atPause)
    const least = Math.max(this.weight, state.transcript.tokens * state.policy.bytesPerToken)
    return tailBytes > SLACK + 2 * GAIN.underWay * least && this.pays(state, tailBytes, GAIN.underWay)
  }

  isDueAtClose(state: State, tailBytes: number): boolean {
    return tailBytes > SLACK && this.pays(state, tailBytes, GAIN.atPause)
  }

  private pays(state: State, tailBytes: number, gain: number): boolean {
    this.weight = weigh(state)
    return tailBytes > (this.weight > LARGE ? GAIN.underWay : gain) * this.weight
  }
}
