import type { FetchLike } from "@modelcontextprotocol/client"
import { redact, secretsOf } from "../secrets.ts"
import type { ServerConfig } from "./config.ts"
import { authorizedFetch } from "./oauth/fetch.ts"

/** A server's entry, with what it takes to reach it. */
export type Target = ServerConfig & {
  /** What a program's own `cwd` is relative to. */
  readonly base: string
  readonly fetch: FetchLike | undefined
  /** Keeps the server's credentials out of what it says, since that is logged. */
  readonly redact: (text: string) => string
}

const CREDENTIAL = /key|token|secret|pass|auth|cookie/i

const credentialsOf = (config: ServerConfig): ReadonlyArray<string | undefined> => {
  const given =
    "command" in config
      ? Object.entries(config.env)
      : [...Object.entries(config.headers), ...new URL(config.url).searchParams]
  const named = given.flatMap(([name, value]) => (CREDENTIAL.test(name) ? value.replace(/^(Bearer|Basic) /i, "") : []))
  if (!("command" in config)) return [...named, config.oauth.clientSecret, config.oauth.privateKey]
  // Such as the password in a database's URL, which is as often an argument.
  return [...named, ...secretsOf({ ...Object.fromEntries(config.args.entries()), ...config.env }, [])]
}

/** `signIns` is the directory that holds OAuth tokens. */
export const targetOf = (config: ServerConfig, base: string, signIns: string | undefined): Target => {
  const credentials = new Set(credentialsOf(config))
  return {
    ...config,
    base,
    fetch: "url" in config ? authorizedFetch(config, signIns, (token) => credentials.add(token)) : undefined,
    redact: (text) => redact(secretsOf(process.env, [...credentials]), text),
  }
}
