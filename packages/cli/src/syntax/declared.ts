// Reads back what @effect/cli knows of a command's flags.
import type * as HelpDoc from "@effect/cli/HelpDoc"
import type * as Span from "@effect/cli/HelpDoc/Span"
import * as Options from "@effect/cli/Options"
import type * as Usage from "@effect/cli/Usage"
import * as Option from "effect/Option"

/** A flag, as the help shows it and as words are matched against it. */
export interface DeclaredFlag {
  /** With its dashes. */
  readonly name: string
  /** What stands for its value. A toggle has none. */
  readonly placeholder: string | undefined
  readonly repeats: boolean
  readonly description: string
}

const spanText = (span: Span.Span): string => {
  if (span._tag === "Sequence") return spanText(span.left) + spanText(span.right)
  return typeof span.value === "string" ? span.value : spanText(span.value)
}

/** The paragraphs of a help document or an error, as plain text. */
export const paragraphs = (doc: HelpDoc.HelpDoc): ReadonlyArray<string> => {
  if (doc._tag === "Paragraph") return [spanText(doc.value)]
  if (doc._tag === "Sequence") return [doc.left, doc.right].flatMap(paragraphs)
  return doc._tag === "DescriptionList" ? doc.definitions.flatMap(([, body]) => paragraphs(body)) : []
}

const spellings = (usage: Usage.Usage, repeats = false): ReadonlyArray<Omit<DeclaredFlag, "description">> => {
  if (usage._tag === "Optional") return spellings(usage.usage, repeats)
  if (usage._tag === "Repeated") return spellings(usage.usage, true)
  if (usage._tag !== "Named") return []
  return usage.names.map((name) => ({ name, placeholder: Option.getOrUndefined(usage.acceptedValues), repeats }))
}

/** The flags among a command's parameters, in their order. */
export const declaredFlags = (parameters: object): ReadonlyArray<DeclaredFlag> =>
  Object.values(parameters)
    .filter(Options.isOptions)
    .flatMap((options) => {
      // The first paragraph is the library's own, about the type.
      const [, description = ""] = paragraphs(Options.getHelp(options))
      return spellings(Options.getUsage(options)).map((spelling) => ({ ...spelling, description }))
    })
