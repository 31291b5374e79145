// The ways in which agent files limit an agent. Each is enforced, more strictly where need be, or the file is refused.
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { NamedAgent } from "wakeline/effect"
import type { DocumentError } from "../documents/document.ts"
import { type FrontMatter, guardsCalls, Switch } from "../documents/front-matter.ts"
import { allowList, allows, denyList, Names, oneOf, Permission, permissionTable, Tools } from "./tool-rules.ts"

/** What an agent's file allows. */
export interface Restrictions extends Pick<NamedAgent, "inherit" | "permissions" | "limits"> {
  /** The tools that it asks for, as it spells them. */
  readonly wanted: ReadonlyArray<string>
  /** The tools that it is to lack, as it spells them. */
  readonly unwanted: ReadonlyArray<string>
  /** Where the agent gets less than its file allows. */
  readonly notes: ReadonlyArray<DocumentError>
}

const field = <A, I>(schema: Schema.Schema<A, I>, remedy: string) =>
  Schema.optional(schema.annotations({ message: () => ({ message: remedy, override: true }) }))

const names = field(Names, "Write names with commas between them, or as a list.")
const steps = field(Schema.NumberFromString.pipe(Schema.int(), Schema.positive()), "Write a whole number above 0.")
const mode = field(
  oneOf(
    "plan",
    "read-only",
    "readonly",
    "workspace",
    "workspace-write",
    "default",
    "manual",
    "auto",
    "acceptedits",
    "dontask",
    "bypasspermissions",
    "danger-full-access",
    "full",
  ),
  "Write read-only, workspace or default.",
)

/** The fields of an agent's file that may restrict it. */
export const RestrictionFields = Schema.Struct({
  tools: field(Tools, "Write names with commas between them, or as a list."),
  allowedtools: names,
  disallowedtools: names,
  deniedtools: names,
  excludetools: names,
  permission: field(Permission, "Give each tool allow, ask or deny."),
  readonly: Schema.optional(Switch),
  permissions: mode,
  permissionmode: mode,
  approvalmode: mode,
  sandboxmode: mode,
  maxturns: steps,
  maxsteps: steps,
  steps,
  isolation: Schema.optional(Schema.String),
  hooks: Schema.optional(Schema.Unknown),
})
type Fields = typeof RestrictionFields.Type

const SOUNDS_RESTRICTIVE =
  /allow|deny|denied|forbid|prohibit|block(?:ed|list)|restrict|exclud|permission|approval|sandbox|readonly|.tools$/

const unenforceable = ({ keys, fields }: FrontMatter<Fields>): string | undefined => {
  if (guardsCalls(fields.hooks)) return "hooks"
  if ((fields.isolation ?? "none") !== "none" && permissionsOf(fields) !== "read-only") return "isolation"
  return keys.find((key) => SOUNDS_RESTRICTIVE.test(key) && !Object.hasOwn(RestrictionFields.fields, key))
}

/** Fails for a restriction that cannot be enforced. */
export const restrictionsOf = (file: FrontMatter<Fields>): Either.Either<Restrictions, DocumentError> => {
  const { fields, fault } = file
  const key = unenforceable(file)
  if (key !== undefined) {
    return Either.left(fault(key, "is a restriction that cannot be enforced. Use tools, disallowedTools or readonly."))
  }

  const lists = (["tools", "allowedtools"] as const).flatMap((key) => allowList(key, fields[key]))
  const denied = (["disallowedtools", "deniedtools", "excludetools"] as const).flatMap((key) =>
    denyList(key, fields[key]),
  )
  const tables = [...lists, ...denied, ...permissionTable(fields.permission)]
  const most = Math.min(...[fields.maxturns, fields.maxsteps, fields.steps].map((count) => count ?? Infinity))

  const wanted = lists.flatMap(({ rules }) => rules.filter(({ grant }) => grant === "all").map(({ name }) => name))
  const inherit = (tool: string): boolean => tables.every((table) => allows(table, tool))

  return Either.right({
    ...(tables.length > 0 && { inherit }),
    permissions: permissionsOf(fields),
    limits: most === Infinity ? undefined : { steps: most },
    wanted,
    unwanted: tables.flatMap(({ rules }) => rules.filter(({ grant }) => grant !== "all").map(({ name }) => name)),
    notes: tables.flatMap(({ key, rules }) => {
      const partial = [...new Set(rules.filter(({ grant }) => grant === "some").map(({ name }) => name))].join(", ")
      const problem = `allows only some uses of ${partial}. That cannot be enforced, so the agent gets none.`
      return partial === "" ? [] : [fault(key, problem)]
    }),
  })
}

const permissionsOf = (fields: Fields): Restrictions["permissions"] => {
  const modes = [fields.permissions, fields.permissionmode, fields.approvalmode, fields.sandboxmode]
  if (fields.readonly || modes.some((mode) => mode === "plan" || mode?.startsWith("read"))) return "read-only"
  return modes.some((mode) => mode?.startsWith("workspace")) ? "workspace" : undefined
}
