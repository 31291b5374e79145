// Opens each stored session with today's code, in a dry run that writes nothing, and reports what would go wrong.

import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { DryRun } from "../../agent/dry-run.ts"
import { type Host, makeHost } from "../../agent/host.ts"
import type { LiveAgent } from "../../agent/live-agent.ts"
import { openRoot } from "../../agent/open-root.ts"
import type { AgentOptions } from "../../api/agent.ts"
import { checked, checking, refuseUnknown } from "../../check.ts"
import { InvalidInput, type StoreError, type WakelineError } from "../../errors.ts"
import { listInPages } from "../../log/list.ts"
import { requireRoot } from "../../log/read.ts"
import type { Store } from "../../log/store.ts"
import { refusal } from "../../session/calls.ts"
import { loadUnfinished, type Unfinished } from "../../session/children.ts"
import { initialState, type State } from "../../session/state.ts"
import { roleOf } from "../../subagent/ledger.ts"
import { nextTick } from "../../task/yield.ts"
import { inRealTime } from "../../time.ts"
import { childOptions, openChild } from "../scratch-host.ts"
import { withoutWrites } from "../without-writes.ts"
import { type CheckOptions, type CheckReport, checkCache, checkPast, checkWaiting, type Finding } from "./findings.ts"

/** How today's definitions would open a session. */
type Define = (
  id: string,
  stored: State,
) => { readonly isDefined: boolean; readonly options: Effect.Effect<AgentOptions, InvalidInput> }
type Findings = Effect.Effect<ReadonlyArray<Finding>, WakelineError>

const AT_ONCE = 8
const TIMEOUT_SECONDS = 60

const Options = Schema.Struct({ sessions: Schema.optional(Schema.Array(Schema.String)) })

/** The runtime's `check`. */
export const checkSessions = Effect.fnUntraced(function* (
  host: Host,
  define: Define,
  options: CheckOptions,
): Effect.fn.Return<CheckReport, WakelineError> {
  const { sessions } = yield* checking(() => checked(Options, options, "options of check"))
  yield* checking(() => refuseUnknown(options, Options, "check"))
  const ids = sessions ? [...new Set(sessions)] : yield* listDefined(host.store)
  if (sessions) yield* Effect.forEach(ids, (id) => requireRoot(host.store, id, "Check"), { discard: true })

  const findings: Array<Finding> = []
  const queue = ids.values()
  // One session starts in each turn of the event loop. Several are open at once only while they wait.
  const turn = Effect.unsafeMakeSemaphore(1).withPermits(1)(nextTick)
  const work = Effect.gen(function* () {
    for (const id of queue) findings.push(...(yield* Effect.zipRight(turn, checkTree(host, define, id))))
  })
  yield* Effect.replicateEffect(work, AT_ONCE, { concurrency: AT_ONCE })
  return {
    sessions: ids.length,
    findings: findings.sort((a, b) => Number(a.session > b.session) - Number(a.session < b.session)),
  }
})

const listDefined = (store: Store): Effect.Effect<ReadonlyArray<string>, StoreError> =>
  Effect.map(listInPages(store, { roots: true }), (roots) =>
    roots.filter(({ definition }) => definition !== null).map(({ id }) => id),
  )

/** Each tree has a host of its own, so that nothing of it is kept. */
const checkTree = ({ store, model, prices, now }: Host, define: Define, id: string): Findings => {
  let stored = initialState
  let kind: Finding["kind"] = "setup-failed"
  const dryRun: DryRun = {
    header: () => stored.header,
    live: [],
    intercept: (_agent, { call }) => ({ event: refusal(call, "No tool runs in a check."), blobs: [] }),
  }

  return Effect.gen(function* () {
    const scratch = yield* makeHost(
      { store: withoutWrites(store), model, prices, dryRun, isInert: () => true },
      { now },
    )
    const root = yield* openRoot(scratch, id, (state) => {
      const { isDefined, options } = define(id, state)
      stored = state
      if (!isDefined) kind = "definition-missing"
      return Effect.map(options, (options) => ({ options }))
    })
    return yield* checkOpen(root, yield* loadUnfinished(store, stored), true)
  }).pipe(
    Effect.timeoutFail({
      duration: TIMEOUT_SECONDS * 1000,
      onTimeout: () => new InvalidInput({ message: `Its set-up or a hook did not end in ${TIMEOUT_SECONDS} seconds.` }),
    }),
    Effect.scoped,
    inRealTime,
    // A session that was deleted meanwhile has no events.
    (checking) =>
      orFinding(checking, (message) =>
        kind === "definition-missing" && stored.seq === 0 ? [] : [{ session: id, kind, message }],
      ),
  )
}

/** A database that is down says nothing about a session, so that fails the whole check. */
const orFinding = (checking: Findings, report: (message: string) => ReadonlyArray<Finding>): Findings =>
  Effect.catchIf(
    checking,
    (error) => error._tag !== "StoreError" || error.reason === "damaged",
    ({ message }) => Effect.succeed(report(message)),
  )

/** A child may have had a tool of its own by the name of one of its parent's. */
const isInherited = (child: LiveAgent, tool: string): boolean => {
  const [its, parents] = [child, child.parent].map((one) => one?.state.header.tools.find(({ name }) => name === tool))
  return parents !== undefined && isDeepStrictEqual(its, parents)
}

/** Of a child that a tool of the host's spawned, only what it inherits `isKnown`. */
const checkOpen = Effect.fnUntraced(function* (
  agent: LiveAgent,
  children: ReadonlyArray<Unfinished>,
  isKnown: boolean,
): Effect.fn.Return<ReadonlyArray<Finding>, WakelineError> {
  const covers = (tool: string): boolean => isKnown || isInherited(agent, tool)
  const findings = [
    ...(yield* checkWaiting(agent, covers, isKnown)),
    ...(yield* checkPast(agent, covers)),
    ...(isKnown ? checkCache(agent) : []),
  ]

  for (const { id, children: theirs } of children) {
    const role = isKnown ? roleOf(agent.handle, id) : undefined
    const isChildKnown = role !== undefined || agent.host.directory.residents.has(id)
    const checking = childOptions(agent, role).pipe(
      Effect.flatMap((options) => openChild(agent, id, options)),
      Effect.flatMap((child) => checkOpen(child, theirs, isChildKnown)),
    )
    findings.push(...(yield* orFinding(checking, (message) => [{ session: id, kind: "setup-failed", message }])))
  }
  return findings
})
