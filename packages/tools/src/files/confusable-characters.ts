// Characters that a reader takes for others, such as a no-break space or a curly quote.
import { existsSync } from "node:fs"
import * as Path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { ToolError } from "../tool-error.ts"
import { locate, type Workspace } from "../workspace.ts"

const MAX_NAMED = 4

const KINDS = [
  { name: "a no-break space", pattern: /[\u00a0\u2007\u202f]/g, plain: " " },
  { name: "a special space", pattern: /[^\P{Zs} ]/gu, plain: " " },
  { name: "a curly quote", pattern: /[‘’‚‛ʼ]/g, plain: "'" },
  { name: "a curly quote", pattern: /[“”„‟]/g, plain: '"' },
  { name: "a dash", pattern: /[\u2010-\u2015\u2212]/g, plain: "-" },
  { name: "invisible", pattern: /\p{Default_Ignorable_Code_Point}/gu, plain: "" },
]

/** A Cyrillic or Greek letter inside a Latin word. */
const STRAY_LETTERS = /(?<=[a-z])[\p{sc=Cyrillic}\p{sc=Greek}]|[\p{sc=Cyrillic}\p{sc=Greek}](?=[a-z])/giu

/** A form that is the same for texts that look the same. */
export const plainForm = (text: string): string =>
  KINDS.reduce((result, { pattern, plain }) => result.replace(pattern, plain), text).normalize("NFKD")

const describe = (character: string): string => {
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`
  return `${code} (${KINDS.find(({ pattern }) => character.search(pattern) === 0)?.name ?? character})`
}

/** Names the look-alike characters that `text` has and `other` lacks. Empty if there are none. */
export const confusablesIn = (text: string, other: string): string => {
  const isDisguised = (character: string): boolean => plainForm(character) !== character || /\p{M}/u.test(character)
  const suspects = new Set([...[...new Set(text)].filter(isDisguised), ...(text.match(STRAY_LETTERS) ?? [])])
  const lacking = [...suspects].filter((character) => !other.includes(character))
  return lacking.slice(0, MAX_NAMED).map(describe).join(", ")
}

/** `path`, or if nothing is there, the path of the only file in the workspace whose name looks the same. */
export const correctSpelling = Effect.fnUntraced(function* (
  workspace: Workspace,
  path: string,
): Effect.fn.Return<string, ToolError | PlatformError, FileSystem> {
  const fs = yield* FileSystem
  const { real, relative } = yield* locate(workspace, path)
  if (existsSync(real)) return path

  let found = ""
  for (const part of relative.split(Path.sep)) {
    const names = yield* Effect.orElseSucceed(fs.readDirectory(Path.join(workspace.root, found)), (): string[] => [])
    const [name, rival] = names.includes(part) ? [part] : names.filter((name) => plainForm(name) === plainForm(part))
    if (name === undefined || rival !== undefined) return path
    found = Path.join(found, name)
  }
  return found
})

/** Says how the name on disk differs from the one that was typed. */
export const describeSpelling = (actual: string, typed: string): string => {
  const [has, lacks] = [confusablesIn(actual, typed), confusablesIn(typed, actual)]
  return `${actual}, whose name ${has ? `has ${has}` : `lacks ${lacks || "a look-alike character"}`}`
}
