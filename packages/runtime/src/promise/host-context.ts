// Follows the host's Promise code through its awaits, so that what it calls is known to be for the task that it runs in.
import { AsyncLocalStorage } from "node:async_hooks"
import * as Predicate from "effect/Predicate"
import type { Task } from "../task/task.ts"

const storage = new AsyncLocalStorage<HostContext | undefined>()

/** Before Node 24 the storage slows every promise of the process, so it is on only while some context is. */
let active = 0

export const callingContext = (): HostContext | undefined => storage.getStore()

/** Calls the host's code where it belongs to no task, whichever happened to set it off. */
export const outsideTasks = <A>(code: () => A): A => storage.run(undefined, code)

/** One call of the host's code. It lets go of its task at the end, since a timer or a socket may keep it for long. */
export class HostContext {
  isAborted = false
  #hasEnded = false

  constructor(public task: Task | undefined) {}

  /** What `code` throws becomes a rejection. */
  run<A>(code: () => A | PromiseLike<A>): A | Promise<A> {
    active++
    let answer: A | PromiseLike<A>
    try {
      answer = storage.run(this, code)
    } catch (error) {
      answer = Promise.reject(error)
    }
    if (Predicate.isPromiseLike(answer)) return Promise.resolve(answer).finally(() => this.end())
    this.end()
    return answer
  }

  end(): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.task = undefined
    if (--active === 0) storage.disable()
  }
}
