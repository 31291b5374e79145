// Carries out the commands in an open root's mail.
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type { Attempt } from "../errors.ts"
import { type Command, handled } from "../log/mail.ts"
import { flatten } from "../session/children.ts"
import { changeIn, eventsFor } from "../session/commands.ts"
import { stageCancel } from "./cancel.ts"
import { amend, amendMail, withClosedChildren } from "./closed-children.ts"
import { unpause } from "./lifecycle.ts"
import type { LiveAgent } from "./live-agent.ts"

/** By id, the commands that have begun. One for a closed child is not in the log at once, and must not begin twice. */
const underWay = new WeakMap<LiveAgent, Map<string, Attempt>>()

/** Stages what it can at once, and gives the wait for the rest, which happens whether or not anyone waits. */
export const takeCommand = (root: LiveAgent, id: string, command: Command): Attempt => {
  const running = underWay.get(root) ?? new Map<string, Attempt>()
  underWay.set(root, running)
  const earlier = running.get(id)
  if (earlier) return earlier

  const fiber = root.host.fork(Effect.exit(stage(root, id, command)))
  const done = Effect.flatten(Effect.flatten(fiber.await))
  running.set(id, done)
  fiber.addObserver((exit) => Exit.isFailure(Exit.flatten(exit)) && running.delete(id))
  return done
}

const stage = (root: LiveAgent, id: string, command: Command): Attempt => {
  const conclude = (applied: boolean): Attempt => {
    if (applied && command.command === "answer" && root.lifecycle.flags.stage !== "opening") unpause(root)
    return root.log(handled(id, applied))
  }
  const ifOpen = (): Attempt | undefined => {
    const target = root.subtree.find((agent) => agent.id === command.session && !agent.isClosed)
    if (target === undefined) return undefined
    if (command.command === "cancel") return Effect.zipRight(stageCancel(target), conclude(true))
    if (command.command === "close") return Effect.zipRight(conclude(true), target.close())

    const events = eventsFor(command, target.state)
    target.log(...events)
    if (command.command === "wake" && target.lifecycle.flags.stage !== "opening") unpause(target)
    return conclude(events.length > 0)
  }

  // A child that opens meanwhile is dealt with once the closed logs are free again, since a cancel needs them.
  const whenSettled = withClosedChildren(root, (closed) => {
    const rest = ifOpen()
    if (rest) return Effect.succeed(rest)

    const change = changeIn(closed, command)
    for (const child of closed) amend(child, change)
    if (closed.flatMap(flatten).some((session) => change(session).length > 0)) {
      return Effect.as(conclude(true), Effect.void)
    }
    return Effect.as(Effect.flatMap(amendMail(root.host.store, command), conclude), Effect.void)
  })
  return ifOpen() ?? Effect.flatten(whenSettled)
}
