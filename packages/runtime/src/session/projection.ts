// Runtime context reaches the model as additions to the transcript, so that the system prompt can stay fixed.
import * as HashMap from "effect/HashMap"
import * as Option from "effect/Option"
import type { Draft } from "../log/events.ts"
import type { Section } from "../log/records.ts"
import { sortedEntries } from "./memory.ts"
import type { State } from "./state.ts"

/** A projection's text now. Without `text`, what the model sees of it is left as it is. */
export interface Rendered {
  readonly name: string
  readonly text: string | undefined
}

const asContext = ({ name, text }: Section): Section => ({ name: `section:${name}`, text })

/** What differs between the context as it is now and what the model can still see. */
export const project = (
  { header, contexts }: State,
  sections: ReadonlyArray<Section>,
  rendered: ReadonlyArray<Rendered>,
): ReadonlyArray<Draft> => {
  if (header.sections.length + sections.length + rendered.length === 0 && HashMap.isEmpty(contexts)) return []

  const inPrompt = header.sections.map(asContext)
  const wanted = new Map<string, string | undefined>([
    ...sortedEntries(contexts).map(([name]) => [name, ""] as const),
    ...inPrompt.map(({ name, text }) => [name, `This part of the system prompt no longer applies:\n${text}`] as const),
    ...[...sections.map(asContext), ...rendered].map(({ name, text }) => [name, text] as const),
  ])
  const visible = (name: string): string =>
    Option.getOrElse(HashMap.get(contexts, name), () => inPrompt.find((section) => section.name === name)?.text ?? "")

  return [...wanted].flatMap(([name, text]) =>
    text === undefined || text === visible(name) ? [] : [{ type: "context.projected" as const, name, text }],
  )
}
