// Whatever goes wrong leaves the server as a problem: JSON that names the cause.
import { HttpApiDecodeError } from "@effect/platform/HttpApiError"
import { RouteNotFound } from "@effect/platform/HttpServerError"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Problem } from "./api.ts"

/** An issue quotes the value, which may be megabytes long. */
const cut = (text: string): string => (text.length > 200 ? `${text.slice(0, 200).toWellFormed()}…` : text)

/** Of the ways in which a value fits no member of a union, the deepest come closest to what was meant. */
export const describeIssues = (issues: HttpApiDecodeError["issues"]): string => {
  const fieldOf = (issue: (typeof issues)[number] | undefined): string => issue?.path.map(String).join(".") ?? ""
  const field = fieldOf(issues.toSorted((a, b) => b.path.length - a.path.length)[0])
  if (field === "") return "The body must be a JSON object."

  // That an optional field could have been left out is no news.
  const faults = issues.filter((issue) => fieldOf(issue) === field && !issue.message.startsWith("Expected undefined"))
  return `Cannot use "${cut(field)}": ${[...new Set(faults.map(({ message }) => cut(message)))].join("; ")}.`
}

const known = (error: unknown): Problem | undefined => {
  if (error instanceof HttpApiDecodeError) return { _tag: "InvalidInput", message: describeIssues(error.issues) }
  if (error instanceof RouteNotFound) {
    const { method, url } = error.request
    return { _tag: "NotFound", message: `There is no route ${method} ${url}. GET /openapi.json lists the routes.` }
  }
  return Schema.is(Problem)(error, { exact: false }) ? { _tag: error._tag, message: error.message } : undefined
}

/** Fails with the problem that a client is told of. A fault of the server's own is shown only to its host. */
export const asProblem = (cause: Cause.Cause<unknown>): Effect.Effect<never, Problem> =>
  Effect.suspend(() => {
    if (Cause.isInterruptedOnly(cause)) return Effect.interrupt
    const problem = known(Cause.squash(cause))
    if (problem) return Effect.fail(problem)

    process.emitWarning(`A request failed: ${Cause.pretty(cause)}`, "Wakeline")
    return Effect.fail<Problem>({ _tag: "InternalError", message: "The server failed. Its stderr says why." })
  })
