// The text of an MCP configuration file, as people and other clients save it.
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
// The package's main entry is a UMD module, which cannot be bundled.
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser/lib/esm/main.js"
import { type McpOptions, type McpServer, mcp } from "wakeline/tools"
import { toFailure } from "../process/failure.ts"
import { type Environment, PROVIDERS } from "./settings.ts"

/** The usable servers of a file, and a sentence for each entry that is left out. */
export interface Servers {
  readonly servers: McpOptions["servers"]
  readonly problems: ReadonlyArray<string>
}

const VARIABLE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g
const EXPANDED = ["command", "args", "env", "cwd", "url", "headers", "oauth"]
const KEYS: ReadonlyArray<string> = Object.values(PROVIDERS).flatMap(({ keys }) => keys)

/** Fills in `${NAME}` and `${NAME:-default}` in each string of a value. `at` is the value's key. */
const expand = (value: unknown, env: Environment, at: string): unknown => {
  if (Array.isArray(value)) return value.map((item, index) => expand(item, env, `${at}.${index}`))
  if (Predicate.isRecord(value)) return Record.map(value, (item, key) => expand(item, env, `${at}.${String(key)}`))
  if (typeof value !== "string") return value

  return value.replace(VARIABLE, (_, name: string, otherwise: string | undefined) => {
    if (KEYS.includes(name)) {
      throw new Error(`${at} asks for ${name}, which is not passed on. Export the server's key under another name.`)
    }
    const given = Object.hasOwn(env, name) ? env[name] : undefined
    const filled = otherwise === undefined ? given : given || otherwise
    if (filled !== undefined) return filled
    throw new Error(`${at} needs ${name}, which is not set. Export it, or write \${${name}:-default}.`)
  })
}

const expandServer = (entry: unknown, env: Environment, at: string): unknown =>
  Predicate.isRecord(entry) && entry.disabled !== true
    ? Record.map(entry, (value, key) =>
        EXPANDED.includes(String(key)) ? expand(value, env, `${at}.${String(key)}`) : value,
      )
    : entry

const isEntry = (value: unknown): boolean =>
  Predicate.hasProperty(value, "command") || Predicate.hasProperty(value, "url")

/** The entries, and the path to them. VS Code says "servers", and a plugin's file has them at the top. */
const entriesIn = (json: unknown): readonly [string, Record<string, unknown>] => {
  const top = Predicate.isRecord(json) ? json : {}
  const key = ["mcpServers", "servers"].find((key) => key in top)
  const entries = key ? top[key] : Record.filter(top, Predicate.isRecord)
  if (Predicate.isRecord(entries) && (key || Object.values(entries).some(isEntry))) {
    return [key ? `${key}.` : "", entries]
  }
  throw new Error('It has no "mcpServers" object. Write { "mcpServers": { "NAME": { "command": "…" } } }.')
}

/** A bad entry costs only itself. Throws for a file that has only such entries. */
const serversIn = (file: string, json: unknown, env: Environment): Servers => {
  const [path, entries] = entriesIn(json)
  const [faults, servers] = Record.partitionMap(entries, (entry, name) =>
    Either.try({
      try: () => {
        const server = expandServer(entry, env, path + name) as McpServer
        // This starts nothing, and throws for an entry that is not what its type says.
        mcp({ servers: { [name]: server } })
        return server
      },
      catch: (error) => toFailure(error).message,
    }),
  )
  const messages = Object.values(faults)
  if (messages.length > 0 && Record.isEmptyRecord(servers)) throw new Error(messages.join(" "))
  return { servers, problems: messages.map((message) => `${file}: ${message} That server is skipped.`) }
}

const describeSyntax = (file: string, text: string, { error, offset }: ParseError): string => {
  const lines = text.slice(0, offset).split(/\r\n?|\n/)
  const problem = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase()
  return `${file}:${lines.length}:${(lines.at(-1) ?? "").length + 1}: This is not JSON (${problem}). Correct it there.`
}

/** The servers that a file's text names, or what is wrong with it, by line or by key. */
export const parseServers = (file: string, text: string, env: Environment): Either.Either<Servers, string> => {
  const errors: Array<ParseError> = []
  const json: unknown = parse(text, errors, { allowTrailingComma: true })
  if (errors[0]) return Either.left(describeSyntax(file, text, errors[0]))

  return Either.try({ try: () => serversIn(file, json, env), catch: (error) => `${file}: ${toFailure(error).message}` })
}
