import * as Effect from "effect/Effect"
import { InvalidInput } from "../errors.ts"
import type { JsonObject, ReplyBlock } from "../log/content.ts"
import type { Stop } from "../log/records.ts"
import { toModelError } from "./failures.ts"
import type { Model, ModelRequest, OnDelta, Reply } from "./model.ts"
import { tokensIn } from "./tokens.ts"

/** A string is a final answer. */
export type ScriptedReply =
  | string
  | {
      readonly text?: string | undefined
      readonly calls?: ReadonlyArray<{ readonly name: string; readonly input?: object | undefined }> | undefined
      readonly stop?: Stop | undefined
      /** By default no input tokens, and an estimate of the output's. */
      readonly usage?: Partial<Reply["usage"]> | undefined
    }

/** Gives the reply to a request. */
export type Script = (request: ModelRequest) => ScriptedReply | Promise<ScriptedReply>

export interface ScriptedOptions {
  /** `scripted` by default. The provider is always logged as `scripted`. */
  readonly id?: string | undefined
  /** By default too large to be reached. */
  readonly contextWindow?: number | undefined
}

/** A fake model that plays a script, for tests and demos. A script that throws fails the turn. */
export const scriptedModel = (
  script: Script,
  { id = "scripted", contextWindow = 1e9 }: ScriptedOptions = {},
): Model => {
  if (typeof script !== "function") {
    throw new InvalidInput({
      message: 'A script must be a function from a request to a reply, as in scriptedModel(() => "Done").',
    })
  }

  return {
    provider: "scripted",
    id,
    options: { contextWindow },
    files: true,
    discover: Effect.succeed({}),
    withId: (other) => scriptedModel(script, { id: other, contextWindow }),
    generate: (request, onDelta) =>
      Effect.tryPromise({
        try: async () => toReply(await script(request), onDelta),
        catch: toModelError,
      }),
  }
}

const toReply = (scripted: ScriptedReply, onDelta: OnDelta): Reply => {
  const {
    text,
    calls = [],
    stop = "end",
    usage,
  }: Exclude<ScriptedReply, string> = typeof scripted === "string" ? { text: scripted } : scripted
  if (text) onDelta("text.delta", text)

  const content: ReadonlyArray<ReplyBlock> = [
    ...(text === undefined ? [] : [{ type: "text" as const, text }]),
    // The runtime makes JSON of any model's arguments.
    ...calls.map(({ name, input = {} }) => ({ type: "call" as const, id: "", name, input: input as JsonObject })),
  ]
  return {
    content,
    stop,
    usage: { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: tokensIn(content), ...usage },
  }
}
