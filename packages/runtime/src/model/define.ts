// Makes a `Model` of a function that returns a Promise. `defineModel` and the AI SDK adapter use it.

import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Callable, checked, refuseUnknown } from "../check.ts"
import { catalogWindow } from "./catalog.ts"
import { toModelError } from "./failures.ts"
import type { Model, ModelError, ModelRequest, OnDelta, Reply } from "./model.ts"
import { type CommonOptions, loggedOptions, refuse } from "./options.ts"
import { watched } from "./watchdog.ts"

/** What `defineModel` takes. */
export interface ModelDefinition extends Pick<CommonOptions, "contextWindow" | "stallTimeoutMs"> {
  readonly provider: string
  readonly id: string
  /** Whether it takes `file` blocks. If not, it gets a note in place of each. */
  readonly files?: boolean | undefined
  /**
   * Makes one attempt. Throw a `ModelError` to say how a failure can be cured: any other error fails the turn.
   * `onDelta` shows text as it comes, and counts as progress. `signal` aborts on a cancel or a stall.
   */
  readonly generate: (
    request: ModelRequest,
    attempt: { readonly signal: AbortSignal; readonly onDelta: OnDelta },
  ) => Reply | PromiseLike<Reply>
}

/** One attempt at a request. It calls `progress` as the reply grows, and stops when `signal` says so. */
export interface AttemptContext {
  readonly request: ModelRequest
  readonly onDelta: OnDelta
  readonly signal: AbortSignal
  readonly progress: () => void
}

interface Fixed extends Pick<Model, "provider" | "id" | "options" | "files"> {
  readonly stallTimeoutMs: number | undefined
  readonly reply: (attempt: AttemptContext) => Promise<Reply>
  readonly classify: (error: unknown, request: ModelRequest) => ModelError
}

/** The host's code may ignore its signal, and must not hold up the watchdog by that. */
const untilAborted = (reply: Fixed["reply"], attempt: AttemptContext): Promise<Reply> =>
  new Promise((resolve, reject) => {
    attempt.signal.addEventListener("abort", reject)
    reply(attempt).then(resolve, reject)
  })

/** A watched model that serves one id. */
export const fixedModel = ({ reply, classify, stallTimeoutMs, ...identity }: Fixed): Model => {
  const model: Model = {
    ...identity,
    fixed: true,
    discover: Effect.succeed(catalogWindow(identity.id)),
    generate: (request, onDelta) =>
      watched({
        run: (signal, progress) => untilAborted(reply, { request, onDelta, signal, progress }),
        classify: (error) => classify(error, request),
        stallTimeoutMs,
      }),
    withId: (id) =>
      id === model.id
        ? model
        : refuse(`"${id}" cannot be reached through ${model.provider}'s "${model.id}". Give a model, not its id.`),
  }
  return model
}

const Definition = Schema.Struct({
  provider: Schema.NonEmptyString,
  id: Schema.NonEmptyString,
  files: Schema.optional(Schema.Boolean),
  generate: Callable,
})

/** Makes a model of a function. Throws `InvalidInput`. */
export const defineModel = (definition: ModelDefinition): Model => {
  const { provider, id, files } = checked(Definition, definition, "model's definition")
  refuseUnknown(definition, "provider id contextWindow stallTimeoutMs files generate", "defineModel()")

  return fixedModel({
    provider,
    id,
    files,
    options: { ...loggedOptions(definition, []), files: files === true },
    stallTimeoutMs: definition.stallTimeoutMs,
    reply: async ({ request, signal, onDelta, progress }) =>
      definition.generate(request, {
        signal,
        onDelta: (type, text) => {
          if (signal.aborted) return
          progress()
          onDelta(type, text)
        },
      }),
    classify: toModelError,
  })
}
