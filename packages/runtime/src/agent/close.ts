import * as Effect from "effect/Effect"
import { allCalls, hasTrait, isRunning } from "../session/calls.ts"
import { isFinished } from "../session/children.ts"
import { closeWithTimeLimit, withTimeLimit } from "../task/finalizers.ts"
import type { LiveAgent } from "./live-agent.ts"

/** The finalizer of an agent's scope. By now its tasks have been told to stop, and its children's scopes have ended. */
export const finalize = Effect.fnUntraced(function* (agent: LiveAgent): Effect.fn.Return<void> {
  const { id, host, tree, parent } = agent
  yield* agent.task.stopChildren()
  yield* withTimeLimit(`The last write of "${id}"`, Effect.ignore(saveLog(agent)))
  parent?.children.delete(agent)
  agent.task.watch.changed()

  agent.registry.revokeAll()
  yield* closeWithTimeLimit(agent.scopes.extensions, `A finalizer of "${id}"`)
  if (parent === undefined) yield* withTimeLimit(`The release of "${id}"`, Effect.ignore(tree.writer.release()))

  agent.receipts.close()
  host.directory.residents.delete(id)
  agent.task.end()
  host.news.emit(`tree:${tree.root}`)
})

const saveLog = Effect.fnUntraced(function* (agent: LiveAgent) {
  const { id, state, journal, parent, tree } = agent
  // So that the next open does not take this close for a crash.
  for (const call of allCalls(state)) {
    if (isRunning(call) && !call.suspended && hasTrait(state, call, "idempotent")) {
      agent.log({ type: "tool.suspended", call: call.block.id, reason: "close" })
    }
  }
  parent?.log({ type: "child.closed", child: id, finished: isFinished(state) })
  yield* tree.writer.flush()
  yield* journal.leave() ?? Effect.void
})
