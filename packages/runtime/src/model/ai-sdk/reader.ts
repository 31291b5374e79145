import * as Predicate from "effect/Predicate"
import { checked } from "../../check.ts"
import { messageOf, warnOnce } from "../../errors.ts"
import type { JsonObject, ReplyBlock } from "../../log/content.ts"
import type { Stop } from "../../log/records.ts"
import { parseArguments } from "../arguments.ts"
import type { AttemptContext } from "../define.ts"
import { broken, cutShort, unknownStop, withUsage } from "../failures.ts"
import type { Secrets } from "../http.ts"
import { ModelError, type Reply } from "../model.ts"
import { replyOf, usageOf } from "../usage.ts"
import { classify } from "./errors.ts"
import { type Finish, OTHER_PARTS, type Part, schemaOf } from "./parts.ts"
import { countsOf } from "./usage.ts"

/** A block as far as it has come. The `text` of a call is its arguments. */
type Draft = { text: string; meta?: object | null | undefined } & (
  | { readonly type: "text" | "thinking" }
  | { readonly type: "call"; readonly id: string; readonly name: string }
)

/** By the provider's own reason where the SDK's loses something, and else by the SDK's. */
const STOPS: ReadonlyMap<unknown, Stop> = new Map([
  ["pause_turn", "pause"],
  ["model_context_window_exceeded", "window"],
  ["stop", "end"],
  ["tool-calls", "end"],
  ["length", "length"],
  ["content-filter", "refusal"],
])

const decode = (part: unknown, type: unknown): Part => {
  try {
    const schema = schemaOf(type)
    if (schema === undefined) throw new Error(`The stream has a part of the unknown type "${String(type)}".`)
    return checked(schema, part, `stream part "${String(type)}"`)
  } catch (cause) {
    const message = `${messageOf(cause)} Check that the provider's package is up to date, and wakeline too.`
    throw new ModelError({ kind: "rejected", message, cause })
  }
}

const blockOf = (draft: Draft, truncated: boolean): ReplyBlock => ({
  ...(draft.type === "call"
    ? { type: draft.type, id: draft.id, name: draft.name, ...parseArguments(draft.text, truncated) }
    : { type: draft.type, text: draft.text }),
  // The port makes JSON of it.
  ...(draft.meta && { meta: draft.meta as JsonObject }),
})

/** Builds a reply from one stream of `doStream`. */
export class StreamReader {
  private readonly drafts: Array<Draft> = []
  private readonly open = new Map<string, Draft>()
  private finish: Finish | undefined
  private failure: ModelError | undefined

  constructor(
    private readonly attempt: AttemptContext,
    private readonly secrets: Secrets,
  ) {}

  /** Rejects with a `ModelError` unless the reply is whole. It reads on after an error part, to learn the usage. */
  async read(stream: ReadableStream<unknown>): Promise<Reply> {
    const { signal, request } = this.attempt
    try {
      await stream.pipeTo(new WritableStream({ write: (part) => this.absorb(part) }), { signal })
    } catch (error) {
      if (this.finish === undefined) this.failure ??= classify(error, request, this.secrets)
    }
    if (this.finish !== undefined) return this.conclude(this.finish)
    throw withUsage(this.failure ?? cutShort(this.drafts.length > 0), this.estimate())
  }

  /** Only a `finish` has counts. A reply that had begun was paid for all the same. */
  private estimate(): Reply["usage"] | undefined {
    const content = this.drafts.map((draft) => blockOf(draft, false))
    return content.length > 0 ? usageOf({}, this.attempt.request, content) : undefined
  }

  private absorb(raw: unknown): void {
    const { request, progress } = this.attempt
    const type = Predicate.hasProperty(raw, "type") ? raw.type : undefined
    const other = OTHER_PARTS.get(type)
    if (other !== "alive") progress()
    if (other === "dropped")
      warnOnce(`${request.model.id} sent a "${type}" part, which wakeline leaves out of replies.`)
    if (other !== undefined) return

    const part = decode(raw, type)
    if (part.type === "finish") this.finish = part
    else if (part.type === "error") this.failure ??= classify(part.error, request, this.secrets)
    else if (part.type !== "tool-call") this.extend(part)
    else if (!part.providerExecuted) {
      const { toolCallId: id, toolName: name, input: text, providerMetadata: meta } = part
      this.drafts.push({ type: "call", id, name, text, meta })
    }
  }

  private extend(part: Extract<Part, { readonly id: string }>): void {
    const type = part.type.startsWith("text") ? "text" : "thinking"
    const key = `${type} ${part.id}`
    let draft = this.open.get(key)
    if (draft === undefined || part.type.endsWith("-start")) {
      draft = { type, text: "" }
      this.open.set(key, draft)
      this.drafts.push(draft)
    }

    draft.meta = part.providerMetadata ?? draft.meta
    if (!("delta" in part) || part.delta === "") return
    draft.text += part.delta
    this.attempt.onDelta(`${type}.delta`, part.delta)
  }

  private conclude(finish: Finish): Reply {
    const { request } = this.attempt
    const { finishReason } = finish
    const { unified, raw } = typeof finishReason === "string" ? { unified: finishReason, raw: null } : finishReason
    // A provider adds a `finish` to a stream that was cut, so only a reason that the server gave shows a whole one.
    const isWhole = STOPS.has(unified) || (unified === "other" && Boolean(raw))
    const known = STOPS.get(raw) ?? STOPS.get(unified)

    const drafts = this.drafts.filter(({ type, text, meta }) => type === "call" || text !== "" || meta)
    const isCut = known === "length" || known === "window"
    const content = drafts.map((draft) => blockOf(draft, isCut && draft === drafts.at(-1)))
    const counts = countsOf(finish, request.model.provider)
    const reply = replyOf(request, { content, stop: known ?? "end", refusal: "", counts })

    const failure =
      this.failure ??
      (isWhole ? undefined : broken(`The stream ended before the reply was whole (${raw ?? unified}).`)) ??
      (known === undefined && content.length === 0 ? unknownStop(String(raw)) : undefined)
    if (failure === undefined) return reply
    throw withUsage(failure, counts.prompt || counts.output ? reply.usage : this.estimate())
  }
}
