// What a sandbox lets a command do with files, in terms that suit each operating system.
import * as Path from "node:path"
import * as Arr from "effect/Array"
import { lineageOf } from "../../repository.ts"
import { contains } from "../../workspace.ts"
import type { HostRule } from "../network/hosts.ts"
import type { ProxyAddress } from "../network/proxy.ts"
import type { Variables } from "./variables.ts"

/** The access to a real path that exists, and to all under it. Where no rule applies, a command may read. */
export type Rule =
  | { readonly path: string; readonly access: "write" | "read" }
  | { readonly path: string; readonly access: "none"; readonly isDirectory: boolean }

/** The paths that a sandbox keeps for itself. */
export interface Scratch {
  /** The commands' temp folder. */
  readonly temp: string
  /** What stands in for a file, and for a directory, that a command may not open. */
  readonly emptyFile: string
  readonly emptyDirectory: string
}

/** All that a sandbox needs to know to run a command. */
export interface Policy extends Scratch {
  readonly cwd: string
  /** From `normalizeRules`. A later rule overrides an earlier one. */
  readonly rules: ReadonlyArray<Rule>
  /** Takes all writes away, whatever the rules say. */
  readonly readOnly: boolean
  readonly variables?: Variables
  /** The way to the allowed hosts. With none, there is no network. */
  readonly proxy?: { readonly address: ProxyAddress; readonly hosts: ReadonlyArray<HostRule> } | undefined
}

const STRICTNESS = { write: 0, read: 1, none: 2 }

/**
 * Orders rules from the outside in, and drops those that change nothing. No path that has a rule can be renamed, so
 * each writable directory above a rule gets one too: moving it would take the path from under its rule.
 */
export const normalizeRules = (rules: ReadonlyArray<Rule>): ReadonlyArray<Rule> => {
  const kept: Array<Rule> = []
  const accessTo = (path: string): Rule["access"] =>
    kept.findLast((rule) => contains(rule.path, path))?.access ?? "read"

  for (const rule of ordered(rules)) {
    const around = accessTo(rule.path)
    if (around === "write" || (around === "read" && rule.access !== "read")) kept.push(rule)
  }
  const above = kept.flatMap(({ path }) => lineageOf(Path.dirname(path))).filter((path) => accessTo(path) === "write")
  return ordered([...kept, ...above.map((path): Rule => ({ path, access: "write" }))])
}

/** Outer paths first, and for each path its strictest rule. */
const ordered = (rules: ReadonlyArray<Rule>): ReadonlyArray<Rule> =>
  Arr.dedupeWith(
    rules.toSorted((a, b) => a.path.length - b.path.length || STRICTNESS[b.access] - STRICTNESS[a.access]),
    (a, b) => a.path === b.path,
  )
