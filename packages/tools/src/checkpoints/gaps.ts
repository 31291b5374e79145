// What an undo cannot take back, because no checkpoint of this session shows who did it.
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import type { WakelineError } from "wakeline/effect"
import type { Log } from "../host/either-api.ts"
import type { Timeline } from "./timeline.ts"

/** A note to the user for each kind of change after this event that will stay. */
export const gapsIn = Effect.fnUntraced(function* (
  log: Log,
  { failures, elsewhere, jobs, commands, subagentUntil }: Timeline,
  after: number,
): Effect.fn.Return<ReadonlyArray<string>, WakelineError> {
  const isUndone = (seq = 0): boolean => seq > after
  const callers = [...commands].filter(([, seq]) => isUndone(seq))
  const hadJobs =
    [...jobs.values()].some(isUndone) || (yield* Effect.exists(callers, ([id]) => isChildWithJob(log, id)))
  return [
    failures.some(isUndone) && "Some calls have no checkpoints, so what their commands did stays.",
    isUndone(elsewhere?.seq) &&
      `What commands did in ${elsewhere?.workspace} stays. If that workspace was moved, move it back and restore there.`,
    hadJobs && "What background jobs changed between calls stays.",
    isUndone(subagentUntil) &&
      "What this session did as a subagent stays. Undo that in the session that it worked for.",
  ].filter(Predicate.isString)
})

/** A subagent's jobs are in its own log. A fork has no copy of that, so it may be gone. */
const isChildWithJob = (log: Log, id: string): Effect.Effect<boolean, WakelineError> =>
  Effect.gen(function* () {
    if ((yield* log.session(id)).parent === null) return false
    const events = log.events(id, { follow: false })
    const jobs = Stream.filter(events, (event) => event.type === "memory.set" && event.space === "jobs")
    return Option.isSome(yield* Stream.runHead(jobs))
  }).pipe(Effect.catchTag("UnknownSession", () => Effect.succeed(false)))
