// Sees an assignment through to its ending, in the foreground or the background.
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { leftInSource, type Report } from "../agent/background.ts"
import type { Agent, AgentOptions } from "../api/agent.ts"
import type { Attempt, InvalidInput } from "../errors.ts"
import { Slots } from "../task/slots.ts"
import type { Assignment, Ending, Role } from "./assignment.ts"
import { backgroundTasks, type Owned, outstanding } from "./ledger.ts"
import { failure, report } from "./report.ts"
import { startWorker, type Worker } from "./worker.ts"

/** The delegation of one tree of agents. */
export class Delegation {
  // Each depth has its own slots. A child then waits only for deeper ones, so nested waits cannot form a circle.
  private readonly slots: Array<Slots> = []

  constructor(
    private readonly optionsFor: (role: Role) => Effect.Effect<AgentOptions, InvalidInput>,
    private readonly maxRunning: number,
  ) {}

  /** Waits for the ending. Interrupting it stops the child. */
  foreground(parent: Agent, assignment: Assignment): Attempt<{ child: string; ending: Ending }> {
    return Effect.scoped(
      Effect.flatMap(this.start(parent, assignment), ({ id, ending }) =>
        Effect.all({ child: Effect.succeed(id), ending: orFailure(ending) }),
      ),
    )
  }

  /** Gives the child's id as soon as it has its prompt. Its ending will come as a message. */
  background(parent: Agent, assignment: Assignment): Attempt<string> {
    return Effect.uninterruptibleMask((restore) =>
      Effect.gen(this, function* () {
        // After a kill, the call runs again while its work is already being taken up.
        const known = outstanding(parent).find(({ call }) => call === assignment.call)?.child
        if (known !== undefined) return known

        // The call opens this scope, and the background task closes it.
        const scope = yield* Scope.make()
        const handOver = ({ id, ending }: Worker): Attempt<void> => {
          const value = { ...assignment, child: id }
          return backgroundTasks.start(
            parent,
            value.call,
            { owner: parent.id, value },
            announce(value, Scope.use(ending, scope)),
          )
        }
        const { id } = yield* restore(Scope.extend(this.start(parent, assignment), scope)).pipe(
          Effect.tap(handOver),
          Effect.onError(() => Scope.close(scope, Exit.void)),
        )
        return id
      }),
    )
  }

  /** Goes on with the background work that a close or a kill cut off. A fork is told that its source's is not its own. */
  resume(parent: Agent): Effect.Effect<void> {
    const resumeOne = ({ owner, value: assignment }: Owned<Assignment>): Effect.Effect<void> => {
      const { call, description, child } = assignment
      if (owner !== parent.id) {
        const report = leftInSource(`The background task "${description}"`, { kind: "agent", name: child })
        return Effect.ignore(backgroundTasks.report(parent, call, report))
      }
      const ending = Effect.scoped(Effect.flatMap(this.start(parent, assignment), ({ ending }) => ending))
      return Effect.sync(() => backgroundTasks.resume(parent, call, announce(assignment, ending)))
    }
    return Effect.forEach(backgroundTasks.cutOff(parent), ([, entry]) => resumeOne(entry), { discard: true })
  }

  private start(parent: Agent, assignment: Assignment): Attempt<Worker, Scope.Scope> {
    const slots = this.slots[parent.depth] ?? new Slots(this.maxRunning)
    this.slots[parent.depth] = slots
    return Effect.flatMap(this.optionsFor(assignment.role), (options) =>
      startWorker(parent, assignment, options, slots),
    )
  }
}

const orFailure = (ending: Attempt<Ending>): Effect.Effect<Ending> =>
  Effect.catchAll(ending, (error) => Effect.succeed(failure(error)))

const announce = ({ description, child = "" }: Assignment, ending: Attempt<Ending>): Effect.Effect<Report> =>
  Effect.map(orFailure(ending), (ending) => ({
    text: `The background task "${description}" has ended.\n\n${report(child, ending)}`,
    sender: { kind: "agent", name: child },
    wakes: true,
  }))
