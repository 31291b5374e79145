// The one place where folded state becomes a request.
import { hash } from "node:crypto"
import type { Entry, Header } from "../log/records.ts"
import type { ModelRequest } from "../model/model.ts"
import type { State } from "./state.ts"
import { entriesOf, newest } from "./transcript.ts"

export const systemPrompt = ({ system, sections }: Pick<Header, "system" | "sections">): string =>
  [system, ...sections.map(({ text }) => text)].filter((part) => part.trim() !== "").join("\n\n")

export const requestOf = ({ header, transcript, steps }: State): ModelRequest => {
  let messages: ReadonlyArray<Entry> | undefined
  return {
    purpose: "reply",
    model: header.model,
    system: systemPrompt(header),
    tools: header.tools,
    step: steps,
    latest: newest(transcript, ({ role }) => role !== "assistant"),
    get messages() {
      messages ??= entriesOf(transcript)
      return messages
    },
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
