// What must hold of a whole session, whatever its host and its model did.
import * as Schema from "effect/Schema"
import { expect } from "vitest"
import { SessionEvent } from "wakeline/effect"
import { fold } from "../../src/session/fold.ts"
import { initialState } from "../../src/session/state.ts"

const ofType = (log, ...types) => log.filter(({ type }) => types.includes(type))
const idsOf = (items) => items.map(({ id }) => id)
const rootLog = ({ id, logs }) => logs.find(([{ session }]) => session === id)

const messagesArriveOnceAndInOrder = (played) => {
  const { accepted, ownSends, logs } = played
  const fromOutside = idsOf(ofType(rootLog(played), "message.queued")).filter((id) => /^(?!own)[a-z]+-\d+$/.test(id))
  expect(fromOutside, "the messages in the log").toEqual(accepted)
  expect(ofType(rootLog(played), "message.dropped"), "the root's dropped messages").toEqual([])

  for (const log of logs) {
    const dropped = idsOf(ofType(log, "message.dropped"))
    const queued = ofType(log, "message.queued").filter(({ id }) => !dropped.includes(id))
    const arrived = idsOf([...ofType(log, "message.delivered"), ...log.reduce(fold, initialState).inbox])
    expect(arrived.toSorted(), "the delivered and pending messages").toEqual(idsOf(queued).sort())
    expect(arrived).toEqual(expect.arrayContaining(idsOf(ownSends.filter(({ session }) => session === log[0].session))))

    for (const isFollowup of [true, false]) {
      const lane = idsOf(queued.filter(({ kind }) => (kind === "followup") === isFollowup))
      expect(
        arrived.filter((id) => lane.includes(id)),
        "the order of delivery",
      ).toEqual(lane)
    }
  }
}

const noEffectRunsTwice = ({ host: { effects } }) =>
  expect(effects, "the effects that are not idempotent").toEqual([...new Set(effects)])

const requestsAreBoundedAndValid = ({ logs, provider, host }) => {
  expect(provider.refusals, "what a provider would refuse").toEqual([])
  const logged = ofType(logs.flat(), "model.requested", "compaction.started", "model.retried")
  expect(provider.requests, "the requests made").toBeLessThanOrEqual(logged.length)

  for (const log of logs) {
    const reopens = host.opens.filter((id) => id === log[0].session).length - 1
    expect(ofType(log, "turn.resumed").length, "the turns resumed").toBeLessThanOrEqual(Math.max(reopens, 0))
  }
}

/** A child that is stopped may be closed before it hears from its own children. The root always hears. */
const backgroundTasksReportOnce = (played) => {
  const log = rootLog(played)
  const started = ofType(log, "memory.set").filter(({ space, value }) => space === "subagents.background" && value)
  const reports = idsOf(ofType(log, "message.queued")).filter((id) => id.startsWith("ending:"))
  expect(reports.sort(), "the reports of background tasks").toEqual(started.map(({ key }) => `ending:${key}`).sort())
}

const theSubscriptionMissesNothing = (played) => {
  const ended = ofType(rootLog(played), "turn.ended").map(({ session, seq }) => `${session} ${seq}`)
  expect(
    ended.filter((event) => !played.host.handled.has(event)),
    "the events not handled",
  ).toEqual([])
}

const fitsSchema = Schema.decodeUnknownSync(SessionEvent, { onExcessProperty: "error" })

export const checkInvariants = (played) => {
  expect(played.faults).toEqual([])
  messagesArriveOnceAndInOrder(played)
  noEffectRunsTwice(played)
  requestsAreBoundedAndValid(played)
  backgroundTasksReportOnce(played)
  theSubscriptionMissesNothing(played)
  expect(played.report.divergences).toEqual([])
  for (const event of played.logs.flat()) fitsSchema(event)
}
