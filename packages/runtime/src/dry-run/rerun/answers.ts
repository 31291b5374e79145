// Answers the calls and asks of a rerun from its recording.

import * as Effect from "effect/Effect"
import type { Cleared } from "../../agent/approval.ts"
import type { DryRun } from "../../agent/dry-run.ts"
import type { CallServices, Finished } from "../../agent/execute.ts"
import type { LiveAgent } from "../../agent/live-agent.ts"
import type { CallBlock } from "../../log/content.ts"
import type { Answer, Ask, Header, Message } from "../../log/records.ts"
import { refusal } from "../../session/calls.ts"
import { recordedWaits } from "../recorded-waits.ts"
import { isFromOutside, keyOf, type Recorded, type RecordedCall } from "./recorded.ts"

const UNMATCHED = "This call did not run, and it has no result. Go on without it."
const UNANSWERED = "The user gave no answer."

/** The dry run of a rerun: only the `live` tools run, and other calls get their recorded results. */
export class Answers implements DryRun {
  /** Calls that were answered from the recording, that it lacks, and that ran. */
  readonly counts = { matched: 0, unmatched: 0, live: 0 }
  /** The index of the exchange that is being played. */
  exchange = 0
  private readonly used = new Set<object>()
  /** By its id, whether the report of a recorded call is owed, as a background subagent's is once that call is matched. */
  private readonly reports = new Map<string, boolean>()

  constructor(
    private readonly recorded: Recorded,
    readonly live: ReadonlyArray<string>,
  ) {
    for (const { block } of [...recorded.calls.values()].flat()) this.reports.set(`ending:${block.id}`, false)
  }

  header(): Header {
    return this.recorded.header
  }

  intercept(agent: LiveAgent, { call, tool }: Cleared, services: CallServices): Finished | CallServices {
    const { id, name } = call.block
    const found = this.take(call.block, (recorded) => (recorded.result ? [recorded] : []))
    if (this.live.includes(name)) {
      this.counts.live += 1
      if (!tool.durable) return services
      const durable = recordedWaits(agent.id, { ...call, checkpoints: found?.waits ?? [] })
      return { ...services, durable: { ...durable, sleep: () => Effect.void } }
    }

    this.counts[found ? "matched" : "unmatched"] += 1
    if (!found?.result) return { event: refusal(call, UNMATCHED), blobs: [] }
    if (found.started === "foreground") this.reports.set(`ending:${found.block.id}`, true)
    const { content, isError, details, waited } = found.result
    return { event: { type: "tool.finished", call: id, name, content, isError, details, waited }, blobs: [] }
  }

  /** What the person said when this call asked the same. An approval that the recording lacks is denied. */
  answer(block: CallBlock, { kind, text }: Ask): { answer: Answer; reason?: string | undefined } {
    const isSame = (ask: Ask): boolean => ask.kind === kind && (kind === "approval" || ask.text === text)
    const found = this.take(block, ({ asks }) =>
      asks.flatMap(({ ask, answer }) => (answer && isSame(ask) ? [answer] : [])),
    )
    if (found) return found
    if (kind === "question") return { answer: UNANSWERED }
    this.counts.unmatched += 1
    return { answer: false }
  }

  wasCalled(name: string): boolean {
    return [...this.recorded.calls.values()].some(([first]) => first?.block.name === name)
  }

  /** Whether a recorded message is to be sent. Today's hooks send their own notices, and today's calls their reports. */
  wants(message: Message): boolean {
    return this.reports.get(message.id) ?? (isFromOutside(message) || message.kind !== "inject")
  }

  /** Equal calls get their answers in the recorded order, those of the same exchange first. The last one repeats. */
  private take<A extends object>(block: CallBlock, pick: (call: RecordedCall) => ReadonlyArray<A>): A | undefined {
    const equal = this.recorded.calls.get(keyOf(block)) ?? []
    const among = (holds: (call: RecordedCall) => boolean): ReadonlyArray<A> => equal.filter(holds).flatMap(pick)
    const now = among(({ exchange }) => exchange === this.exchange)
    const found =
      now.find((one) => !this.used.has(one)) ??
      among(({ exchange }) => exchange <= this.exchange).at(-1) ??
      among(() => true)[0]
    if (found && now.includes(found)) this.used.add(found)
    return found
  }
}
