import { randomBytes } from "node:crypto"
import * as Either from "effect/Either"
import type * as Promised from "wakeline"
import { InvalidInput, type Named } from "wakeline/effect"
import { hostnameOf } from "./access.ts"

/** `definition` and `params` are what a send to a new session creates. Without them, it creates none. */
export interface ServeOptions<R = Promised.Runtime> extends Named {
  readonly runtime: R
  /** 0 picks a free one. */
  readonly port: number
  /** The address to bind. `127.0.0.1` by default. */
  readonly host?: string | undefined
  /** The bearer token. A random one by default. */
  readonly token?: string | undefined
  /** The names that clients may call the server by, besides `host`, `localhost` and its addresses. */
  readonly allowedHosts?: ReadonlyArray<string> | undefined
  /** 20 MiB by default, which has room for the largest message. */
  readonly maxBodyBytes?: number | undefined
  /** For a runtime with no `agents`: the cause and the remedy, which clients are told when a session cannot run here. */
  readonly whyNoAgents?: string | undefined
}

/** The options, checked and with their defaults. */
export interface Settings {
  readonly port: number
  readonly host: string
  readonly token: string
  readonly allowedHosts: ReadonlyArray<string>
  readonly maxBodyBytes: number
}

const refuse = (message: string): Either.Either<never, InvalidInput> => Either.left(new InvalidInput({ message }))

const checkHost = (host: string): Either.Either<string, InvalidInput> => {
  const name = hostnameOf(host)
  return name && !name.includes("*") ? Either.right(name) : refuse(`"${host}" is no host. Give a name or an address.`)
}

/** The settings that some options ask for, or what is wrong with them. */
export const checkOptions = ({
  port,
  host = "127.0.0.1",
  token = randomBytes(24).toString("base64url"),
  allowedHosts = [],
  maxBodyBytes = 20 * 1024 * 1024,
}: ServeOptions<unknown>): Either.Either<Settings, InvalidInput> =>
  Either.gen(function* () {
    if (!Number.isInteger(port) || port < 0 || port > 65_535) yield* refuse("The port must be from 0 to 65535.")
    if (!/^[\x21-\x7e]+$/.test(token)) yield* refuse("The token must be printable ASCII with no spaces, and not empty.")
    if (!(maxBodyBytes > 0)) yield* refuse("maxBodyBytes must be above 0.")

    // Node reads an empty host as "every address".
    const own = yield* checkHost(host)
    const names = yield* Either.all(allowedHosts.map(checkHost))
    return { port, host: own, token, allowedHosts: names, maxBodyBytes }
  })
