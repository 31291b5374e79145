// What follows a divergence with `onDivergence: "live"`.

import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Host } from "../agent/host.ts"
import { idle } from "../agent/idle.ts"
import { send } from "../agent/inbox.ts"
import type { AgentOptions } from "../api/agent.ts"
import { emptyHost, openIn, type Scoped } from "../dry-run/scratch-host.ts"
import type { SessionEvent } from "../log/events.ts"
import { readAllEvents, readBlobs } from "../log/read.ts"
import { wakes } from "../session/inbox.ts"
import { writeSession } from "../transfer/write-tree.ts"

/** Goes on from `prefix` for real, and sends the recording's later messages, each once the agent is idle. */
export const goLive = (
  host: Host,
  options: AgentOptions,
  root: string,
  prefix: ReadonlyArray<SessionEvent>,
  rest: ReadonlyArray<SessionEvent>,
): Scoped<ReadonlyArray<SessionEvent>> =>
  Effect.gen(function* () {
    // The clock stands still, so that only the recording says when a message is due.
    const time = prefix.at(-1)?.time ?? host.now()
    const scratch = yield* emptyHost(host, { now: () => time })
    const blobs = yield* Stream.runCollect(readBlobs(host.store, root))
    yield* writeSession(scratch.store, root, prefix, blobs)
    const agent = yield* openIn(scratch, root, { ...options, paused: false })

    for (const event of rest) {
      if (event.type === "message.due") {
        yield* idle(agent)
        yield* agent.log({ type: event.type, id: event.id })
      }
      if (event.type !== "message.queued" || event.sender.kind === "agent" || event.sender.kind === "extension") {
        continue
      }
      const { session: _session, seq: _seq, time: _time, type: _type, ...message } = event
      if (wakes(message)) yield* idle(agent)
      yield* send(agent, { message, named: true })
    }
    yield* idle(agent)
    return yield* readAllEvents(scratch.store, root, prefix.length)
  })
