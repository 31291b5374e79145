// From what an AI SDK provider throws, or streams as an error, to what the runtime can do about it.
import * as Predicate from "effect/Predicate"
import { messageOf } from "../../errors.ts"
import { refused, unanswered } from "../failures.ts"
import { fieldOf, quote, type Secrets } from "../http.ts"
import { ModelError, type ModelRequest } from "../model.ts"
import { AI_SDK_FAULTS, AI_SDK_WORDING, STREAMED_STATUS } from "../quirks/wording.ts"

const textOf = (error: unknown, name: string): string => {
  const value = fieldOf(error, name)
  return typeof value === "string" ? value : ""
}

/** Nothing for a failed connection, and for a stream that broke after its 200. */
const statusOf = (error: unknown, code: string): number | undefined => {
  const stated = [fieldOf(error, "statusCode"), fieldOf(error, "code")].find(Predicate.isNumber)
  if (stated !== undefined && stated >= 400 && stated < 600) return stated
  return error instanceof Error ? undefined : (STREAMED_STATUS.find(([pattern]) => pattern.test(code))?.[1] ?? 500)
}

const headersOf = (error: unknown): Headers | undefined => {
  const headers = fieldOf(error, "responseHeaders")
  return Predicate.isRecord(headers)
    ? new Headers(Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]))
    : undefined
}

/** Classifies a failed attempt. The message holds none of the `secrets`. */
export const classify = (error: unknown, request: ModelRequest, secrets: Secrets): ModelError => {
  const { provider } = request.model
  const words = textOf(error, "message") || messageOf(error)
  const [, kind] = AI_SDK_FAULTS.find(([pattern]) => pattern.test(`${textOf(error, "name")} ${words}`)) ?? []
  if (kind)
    return new ModelError({
      kind,
      message: `${provider} could not make the request: ${quote(words, secrets)}`,
      cause: error,
    })

  const code = `${textOf(error, "type")} ${textOf(error, "code")}`
  const status = statusOf(error, code)
  if (status === undefined) return unanswered(error, secrets)

  const details = textOf(error, "responseBody")
  const inner = fieldOf(fieldOf(error, "data"), "error")
  const refusal = {
    status,
    headers: headersOf(error),
    code: `${code} ${textOf(inner, "type")} ${textOf(inner, "code")}`,
    words,
    details,
    message: `${provider} answered ${fieldOf(error, "statusCode") ?? "with an error"}: ${quote(words || details, secrets)}`,
  }
  return refused(refusal, AI_SDK_WORDING, request)
}
