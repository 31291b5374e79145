// Names that every provider accepts. Each depends on nothing but the original, so no other tool can change it.
import { createHash } from "node:crypto"

const MAX_LENGTH = 64
const DIGEST_LENGTH = 8
const MIN_SERVER_LENGTH = 16

/** The tool that finds the servers' tools, where they are offered on demand. */
export const MCP_SEARCH = "mcp__search"
/** The tool that then calls them. */
export const MCP_CALL = "mcp__call"

const clean = (name: string): string => name.replace(/[^a-zA-Z0-9_-]+/g, "_")

/** Adds a digest of the original, which keeps apart names that cleaning or cutting made equal. */
const marked = (name: string, original: ReadonlyArray<string>): string => {
  const digest = createHash("sha256").update(JSON.stringify(original)).digest("hex").slice(0, DIGEST_LENGTH)
  return `${name.slice(0, MAX_LENGTH - DIGEST_LENGTH - 1)}_${digest}`
}

/** `mcp__SERVER__TOOL`. Where that is too long, the server's part gives way first. */
export const toolName = (server: string, tool: string): string => {
  const plain = `mcp__${server}__${tool}`
  // "a__b" with "c" would meet "a" with "b__c".
  const isAmbiguous = /__|_$/.test(server)
  if (plain.length <= MAX_LENGTH && clean(plain) === plain && !isAmbiguous) return plain

  const room = MAX_LENGTH - DIGEST_LENGTH - `mcp____${clean(tool)}_`.length
  return marked(`mcp__${clean(server).slice(0, Math.max(room, MIN_SERVER_LENGTH))}__${clean(tool)}`, [server, tool])
}

/** Whether a tool whose name had to be cleaned or cut may be this server's. Letter case is ignored. */
export const isMarkedFor = (server: string, tool: string): boolean => {
  const own = clean(server).toLowerCase()
  const [, rest] = new RegExp(`^mcp__(.+)_[0-9a-f]{${DIGEST_LENGTH}}$`).exec(tool.toLowerCase()) ?? []
  if (rest === undefined) return false

  const cut = rest.indexOf("__", MIN_SERVER_LENGTH)
  return rest.startsWith(`${own}__`) || (tool.length === MAX_LENGTH && cut > 0 && own.startsWith(rest.slice(0, cut)))
}

/** The name under which the model sees an argument, such as `$filter` or `ids[]`. */
export const argumentName = (name: string): string =>
  /^[a-zA-Z0-9_.-]{1,64}$/.test(name) ? name : marked(clean(name), [name])
