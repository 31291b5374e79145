import type { SqlError } from "@effect/sql/SqlError"
import * as Effect from "effect/Effect"
import type { StoreError } from "wakeline/effect"
import { explain, isRefusal, type Server } from "./connection.ts"

const GROUP_SIZE = 500

interface Waiting<Found> {
  readonly request: object
  readonly resume: (outcome: Effect.Effect<ReadonlyArray<Found>, StoreError>) => void
}

/**
 * Answers many requests of one kind with one query, so that a crowd of readers costs a few round trips and cannot
 * starve the other kinds. `statement` gets the requests as a JSON array, and labels each row with its request's `n`.
 */
export const groupRead = <Found>(
  server: Server,
  statement: (requests: string) => Effect.Effect<ReadonlyArray<Found & { readonly n: number }>, SqlError>,
): ((request: object) => Effect.Effect<ReadonlyArray<Found>, StoreError>) => {
  const waiting: Array<Waiting<Found>> = []
  let running = false

  const answer = (group: ReadonlyArray<Waiting<Found>>): Effect.Effect<void> =>
    Effect.match(statement(JSON.stringify(group.map(({ request }, n) => ({ ...request, n })))), {
      onSuccess: (rows) => {
        const found = group.map((): Array<Found> => [])
        for (const row of rows) found[row.n]?.push(row)
        for (const [n, { resume }] of group.entries()) resume(Effect.succeed(found[n] ?? []))
      },
      onFailure: (error) => {
        // Those that waited behind a server that is gone need not wait as long again.
        const failed = isRefusal(error) ? group : [...group, ...waiting.splice(0)]
        for (const { resume } of failed) resume(Effect.fail(explain(server, error)))
      },
    })

  const answerWaiting = (): void => {
    running = waiting.length > 0
    if (running) Effect.runFork(answer(waiting.splice(0, GROUP_SIZE))).addObserver(() => setImmediate(answerWaiting))
  }

  return (request) =>
    Effect.async((resume) => {
      waiting.push({ request, resume })
      if (!running) setImmediate(answerWaiting)
      running = true
    })
}
