// The forms in which agent files say which tools an agent has.
import * as Schema from "effect/Schema"
import { Switch } from "../documents/front-matter.ts"
import { means } from "./tool-names.ts"

const mapOf = <A, I>(value: Schema.Schema<A, I>) => Schema.Record({ key: Schema.String, value })

/** One of some words, in any letter case. */
export const oneOf = <const Word extends string>(...words: [Word, ...Array<Word>]) =>
  Schema.compose(Schema.Lowercase, Schema.Literal(...words), { strict: false })

// A name, perhaps with the uses that it covers, as in `Bash(git diff:*)`.
const NAME = /[\p{L}\p{N}_*./:@-]+(?:\s*\([^()]*\))?/gu

const NameList = Schema.String.pipe(Schema.filter((text) => /^[\s,;]*$/.test(text.replace(NAME, ""))))

/** Names of tools, with commas or as a list. */
export const Names = Schema.Union(NameList, Schema.Array(NameList))
const Verdict = oneOf("allow", "ask", "deny")

/** Names of tools, or a switch for each. */
export const Tools = Schema.Union(Names, mapOf(Switch))

/** A verdict for all tools, for each, or for each use of each. */
export const Permission = Schema.Union(Verdict, mapOf(Schema.Union(Verdict, mapOf(Verdict))))

interface Rule {
  readonly name: string
  readonly grant: "all" | "some" | "none"
}

/** What one field says of tools. */
interface Table {
  readonly key: string
  readonly rules: ReadonlyArray<Rule>
  /** Whether a tool that no rule names is allowed. */
  readonly otherwise: boolean
}

/** A tool of which only some uses are allowed is not. */
export const allows = ({ rules, otherwise }: Table, tool: string): boolean => {
  const named = rules.filter(({ name }) => means(name, tool))
  return named.length === 0 ? otherwise : named.every(({ grant }) => grant === "all")
}

const rulesOf = (list: typeof Names.Type, grant: Rule["grant"]): ReadonlyArray<Rule> =>
  ([list].flat().join(",").match(NAME) ?? []).map((entry) => {
    const [name = "", uses = "*"] = entry.split(/\s*[()]/)
    return { name, grant: /^\*+$/.test(uses) ? grant : "some" }
  })

/** The table, if any, of a field that lists the tools to keep. */
export const allowList = (key: string, list: typeof Tools.Type | undefined): ReadonlyArray<Table> => {
  if (list === undefined) return []
  if (!Schema.is(Names)(list))
    return [
      fromMap(
        key,
        Object.entries(list).map(([name, on]) => ({ name, grant: on ? "all" : "none" })),
      ),
    ]

  const rules = rulesOf(list, "all")
  const isWhole = (name: string): boolean => rules.some((rule) => rule.name === name && rule.grant === "all")
  const otherwise = rules.some(({ name }) => /^all$/i.test(name))
  return [
    { key, rules: otherwise ? [] : rules.filter(({ name, grant }) => grant === "all" || !isWhole(name)), otherwise },
  ]
}

/** The table, if any, of a field that lists the tools to withhold. */
export const denyList = (key: string, list: typeof Names.Type | undefined): ReadonlyArray<Table> =>
  list === undefined ? [] : [{ key, rules: rulesOf(list, "none"), otherwise: true }]

/** The table, if any, of `permission`. Nobody can be asked, so `ask` withholds a tool too. */
export const permissionTable = (permission: typeof Permission.Type | undefined): ReadonlyArray<Table> => {
  if (permission === undefined) return []

  const rules = Object.entries(typeof permission === "string" ? { "*": permission } : permission).map(
    ([name, given]): Rule => {
      const verdicts = typeof given === "string" ? [given] : Object.values(given)
      if (verdicts.every((verdict) => verdict === "allow")) return { name, grant: "all" }
      return {
        name,
        grant: verdicts.every((verdict) => verdict === "deny") && typeof given === "string" ? "none" : "some",
      }
    },
  )
  return [fromMap("permission", rules)]
}

/** OpenCode's form. `*` is the default, `edit` covers writing, and only a command can leave the workspace. */
const fromMap = (key: string, rules: ReadonlyArray<Rule>): Table => ({
  key,
  rules: rules.flatMap(({ name, grant }) => {
    if (name === "*") return []
    if (name === "external_directory") return grant === "all" ? [] : [{ name: "bash", grant: "some" }]
    return /^edit$/i.test(name)
      ? [
          { name, grant },
          { name: "write", grant },
        ]
      : [{ name, grant }]
  }),
  otherwise: rules.every(({ name, grant }) => name !== "*" || grant === "all"),
})
