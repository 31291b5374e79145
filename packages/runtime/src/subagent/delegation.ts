// Sees an assignment through to its ending, in the foreground or the background.
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Report } from "../agent/background.ts"
import type { Agent, AgentOptions } from "../api/agent.ts"
import type { InvalidInput, WakelineError } from "../errors.ts"
import { Slots } from "../task/slots.ts"
import type { Assignment, Ending, Role } from "./assignment.ts"
import { backgroundTasks, outstanding, ownedBy } from "./ledger.ts"
import { failure, report } from "./report.ts"
import { startWorker, type Worker } from "./worker.ts"

type Attempt<A, R = never> = Effect.Effect<A, WakelineError, R>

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

  /** Goes on with the background work that a close or a kill cut off. */
  takeUp(parent: Agent): void {
    for (const assignment of ownedBy(parent, backgroundTasks.cutOff(parent))) {
      const ending = Effect.scoped(Effect.flatMap(this.start(parent, assignment), ({ ending }) => ending))
      backgroundTasks.resume(parent, assignment.call, announce(assignment, ending))
    }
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
