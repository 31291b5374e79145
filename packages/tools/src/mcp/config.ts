import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { InvalidInput } from "wakeline/effect"

interface Common {
  readonly disabled?: boolean | undefined
  /** The only tools to offer, by the server's own names. `"*"`, the default, is all. */
  readonly tools?: ReadonlyArray<string> | undefined
  /** The tools that wait for approval, unless the agent's permissions are `full`. `"*"` is all. */
  readonly ask?: ReadonlyArray<string> | undefined
  /** How long the server has to start and list its tools. 30 seconds by default. */
  readonly startTimeoutMs?: number | undefined
  /** How long a call may go without an answer or progress. 120 seconds by default. */
  readonly timeoutMs?: number | undefined
  /** How long a call may take, however much progress it reports. An hour by default. */
  readonly maxTimeoutMs?: number | undefined
}

interface LocalServer extends Common {
  readonly type?: "stdio" | undefined
  readonly command: string
  readonly args?: ReadonlyArray<string> | undefined
  readonly env?: Readonly<Record<string, string>> | undefined
  readonly cwd?: string | undefined
}

interface RemoteServer extends Common {
  /** Streamable HTTP, unless this is `sse`. */
  readonly type?: "http" | "streamable-http" | "sse" | undefined
  readonly url: string
  readonly headers?: Readonly<Record<string, string>> | undefined
  readonly oauth?: OAuthClient | undefined
}

/** How to present this client to a server that does not let it register itself. */
interface OAuthClient {
  readonly clientId?: string | undefined
  readonly clientSecret?: string | undefined
  /** The address of a client ID metadata document. */
  readonly clientMetadataUrl?: string | undefined
  readonly scope?: string | undefined
  /** The port of the redirect URI `http://127.0.0.1:PORT/callback`. A free one by default. */
  readonly callbackPort?: number | undefined
  /** `client_credentials` needs no person, only `issuer`, and `clientId` with `clientSecret` or `privateKey`. */
  readonly grant?: "authorization_code" | "client_credentials" | undefined
  /** The only authorization server that the grant `client_credentials` sends them to. */
  readonly issuer?: string | undefined
  /** In PEM, for `algorithm`, which is RS256 by default. */
  readonly privateKey?: string | undefined
  readonly algorithm?: string | undefined
}

/** An entry of `mcpServers`: a program to start, or a URL. */
export type McpServer = LocalServer | RemoteServer

const optional = <A, I>(schema: Schema.Schema<A, I>): Schema.optionalWith<Schema.Schema<A, I>, { nullable: true }> =>
  Schema.optionalWith(schema, { nullable: true })
const orElse = <A, I>(
  schema: Schema.Schema<A, I>,
  value: A,
): Schema.optionalWith<Schema.Schema<A, I>, { nullable: true; default: () => A }> =>
  Schema.optionalWith(schema, { nullable: true, default: () => value })

// Each message is our own, because the default ones quote the value, which may be a token.
const must = (what: string): { readonly message: () => string } => ({ message: () => `must be ${what}` })

/** People write ports and switches without quotes. */
const Text = Schema.transform(Schema.Union(Schema.String, Schema.Number, Schema.Boolean), Schema.String, {
  decode: String,
  encode: (text) => text,
})
  .pipe(Schema.filter((text) => !text.includes("\0")))
  .annotations({ message: () => ({ message: "must be a string", override: true }) })

const Texts = Schema.Array(Text).annotations(must("a list of strings"))
const TextByName = Schema.Record({ key: Schema.String, value: Text }).annotations(must("an object of strings"))

const checked = <A>(what: string, is: (value: unknown) => value is A): Schema.Schema<A> =>
  Schema.declare(is, must(what))

// A timer fires at once beyond 2 ** 31 ms.
const Millis = checked(
  "a number of milliseconds, up to 24 days",
  Schema.is(Schema.Number.pipe(Schema.between(1, 2 ** 31 - 1))),
)

const isUrl = (url: unknown): url is string => {
  const parsed = typeof url === "string" && URL.canParse(url) ? new URL(url) : undefined
  return parsed !== undefined && /^https?:$/.test(parsed.protocol) && parsed.username + parsed.password === ""
}

const areHeaders = (headers: Readonly<Record<string, string>>): boolean =>
  Either.isRight(Either.try(() => new Headers(headers)))

const common = {
  disabled: orElse(checked("true or false", Predicate.isBoolean), false),
  tools: orElse(Texts, ["*"]),
  ask: orElse(Texts, []),
  startTimeoutMs: orElse(Millis, 30_000),
  timeoutMs: orElse(Millis, 120_000),
  maxTimeoutMs: orElse(Millis, 3_600_000),
}

const Local = Schema.Struct({
  ...common,
  command: Text.pipe(Schema.filter((command) => /\S/.test(command) || "must name a program")),
  args: orElse(Texts, []),
  env: orElse(TextByName, {}),
  cwd: optional(Text),
})

const OAuth = Schema.Struct({
  clientId: optional(Text),
  clientSecret: optional(Text),
  clientMetadataUrl: optional(Text),
  scope: optional(Text),
  callbackPort: optional(checked("a port number", Schema.is(Schema.Int.pipe(Schema.between(1, 65_535))))),
  grant: optional(
    checked(
      '"authorization_code" or "client_credentials"',
      Schema.is(Schema.Literal("authorization_code", "client_credentials")),
    ),
  ),
  issuer: optional(Text),
  privateKey: optional(Text),
  algorithm: optional(Text),
})
  .annotations(must("an object"))
  .pipe(
    Schema.filter(
      ({ grant, issuer, clientId, clientSecret, privateKey }) =>
        grant !== "client_credentials" ||
        Boolean(issuer && clientId && (clientSecret || privateKey)) ||
        'must have an "issuer", a "clientId", and a "clientSecret" or a "privateKey"',
    ),
  )

const Remote = Schema.Struct({
  ...common,
  type: optional(Text),
  url: checked('an http:// or https:// URL, with any password in "headers" instead', isUrl),
  headers: orElse(TextByName.pipe(Schema.filter((all) => areHeaders(all) || "must be valid HTTP headers")), {}),
  oauth: orElse(OAuth, {}),
})

/** A checked entry, with its defaults. */
export type ServerConfig = { readonly name: string } & (typeof Local.Type | typeof Remote.Type)

/** A checked entry that has a URL. */
export type RemoteConfig = Extract<ServerConfig, { url: string }>

const read = (name: string, entry: unknown): ServerConfig => {
  const refuse = (problem: string): InvalidInput =>
    new InvalidInput({ message: `MCP server ${JSON.stringify(name)}: ${problem}.` })

  const has = (key: string): boolean => Predicate.hasProperty(entry, key) && Predicate.isNotNullable(entry[key])
  if (has("command") === has("url")) throw refuse('it must be an object with either a "command" or a "url"')

  const decoded: Either.Either<typeof Local.Type | typeof Remote.Type, ParseResult.ParseError> = has("url")
    ? Schema.decodeUnknownEither(Remote)(entry)
    : Schema.decodeUnknownEither(Local)(entry)
  if (Either.isRight(decoded)) return { name, ...decoded.right }

  const [issue] = ParseResult.ArrayFormatter.formatErrorSync(decoded.left)
  throw refuse(`"${issue?.path.join(".")}" ${issue?.message}`)
}

/** The servers that are not disabled. Throws `InvalidInput`, naming the key. Keys of other clients are ignored. */
export const readServers = (servers: unknown): ReadonlyArray<ServerConfig> => {
  if (!Predicate.isRecord(servers)) {
    throw new InvalidInput({ message: 'MCP servers must be an object by name: { "NAME": { "command": "…" } }.' })
  }
  return Object.entries(servers)
    .filter(([, entry]) => !(Predicate.hasProperty(entry, "disabled") && entry.disabled === true))
    .map(([name, entry]) => read(name, entry))
}

/** Whether a list such as `tools` or `ask` covers a tool. */
export const covers = (list: ReadonlyArray<string>, tool: string): boolean => list.includes("*") || list.includes(tool)
