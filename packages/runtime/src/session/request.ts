// The one place where folded state becomes a request.
import { hash } from "node:crypto"
import type { Entry, Header, ModelSpec, ToolSpec } from "../log/records.ts"
import type { ModelRequest } from "../model/model.ts"
import { shownTo } from "./for-model.ts"
import type { State } from "./state.ts"
import { entriesOf, newest, type Transcript } from "./transcript.ts"

export const systemPrompt = ({ system, sections }: Pick<Header, "system" | "sections">): string =>
  [system, ...sections.map(({ text }) => text)].filter((part) => part.trim() !== "").join("\n\n")

/** `files` says whether the model takes them. */
export const requestOf = (state: State, files = true): ModelRequest => new LazyRequest(state, files)

/** A getter in an object literal is made anew each time, in the old generation, where it keeps the whole step alive. */
class LazyRequest implements ModelRequest {
  readonly purpose = "reply"
  readonly model: ModelSpec
  readonly system: string
  readonly tools: ReadonlyArray<ToolSpec>
  readonly step: number
  readonly renderer: number
  readonly latest: ReadonlyArray<Entry>
  declare readonly messages: ReadonlyArray<Entry>
  readonly #transcript: Transcript
  readonly #files: boolean
  #messages: ReadonlyArray<Entry> | undefined

  /** An own property, so that a copy of the request has it. */
  static readonly #lazy: PropertyDescriptor = {
    enumerable: true,
    get(this: LazyRequest) {
      this.#messages ??= entriesOf(this.#transcript).map((entry) => shownTo(this.model, this.#files, entry))
      return this.#messages
    },
  }

  constructor({ header, transcript, policy, steps }: State, files: boolean) {
    this.model = header.model
    this.system = systemPrompt(header)
    this.tools = header.tools
    this.step = steps
    this.renderer = policy.renderer
    this.latest = newest(transcript, ({ role }) => role !== "assistant").map((entry) =>
      shownTo(header.model, files, entry),
    )
    this.#files = files
    this.#transcript = transcript
    Object.defineProperty(this, "messages", LazyRequest.#lazy)
  }
}

/** Requests only grow, so each digest covers the one before it and what was added. An epoch starts a new chain. */
export const nextDigest = ({ header, transcript }: State): string =>
  digestOf(
    transcript.digest || JSON.stringify(header),
    newest(transcript, (_, count) => count < transcript.unsent),
  )

export const digestOf = (prefix: string, entries: ReadonlyArray<Entry>): string => {
  const seen = entries.map((entry) =>
    entry.role === "tool" ? [entry.call, entry.isError, entry.content] : [entry.role, entry.content],
  )
  return hash("sha256", prefix + JSON.stringify(seen)).slice(0, 24)
}
