// Who may talk to the server.
import { createHash, timingSafeEqual } from "node:crypto"
import { isIP } from "node:net"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import { Authorization, type Problem } from "./api.ts"

// Digests are of one length, so comparing them gives away neither the token nor its length.
const digest = (text: string): Buffer => createHash("sha256").update(text).digest()

/** Lets in the requests that bear this token. */
export const requireToken = (token: string): Layer.Layer<Authorization> =>
  Layer.succeed(Authorization, {
    bearer: (given) =>
      timingSafeEqual(digest(Redacted.value(given)), digest(token))
        ? Effect.void
        : Effect.fail<Problem>({
            _tag: "Unauthorized",
            message: 'The token is missing or wrong. Send the server\'s token as "Authorization: Bearer TOKEN".',
          }),
  })

const parse = (url: string): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined)

/** The name or address in `NAME`, `NAME:PORT` or a URL, in lower case. */
export const hostnameOf = (host: string): string | undefined =>
  parse(host.includes("://") ? host : `http://${isIP(host) === 6 ? `[${host}]` : host}`)?.hostname.replace(/[[\]]/g, "")

/**
 * What is wrong with where a request was sent to or from. A page on another site can point its own name at this
 * machine, but it cannot make a browser call that name `localhost` or an address.
 */
export const checkHostAndOrigin = (
  { host = "", origin }: Readonly<Record<string, string | undefined>>,
  bound: string,
  allowedHosts: ReadonlyArray<string>,
): Problem | undefined => {
  const name = hostnameOf(host) ?? ""
  if (!isIP(name) && !["localhost", bound, ...allowedHosts].includes(name)) {
    const message = `The Host "${host}" is not one of this server's. Add it with --allow-host or allowedHosts.`
    return { _tag: "Forbidden", message }
  }

  const from = origin === undefined ? undefined : parse(origin)
  const isOwn = from && (from.host === host.toLowerCase() || allowedHosts.includes(from.hostname))
  if (origin === undefined || isOwn) return undefined
  return { _tag: "Forbidden", message: `The Origin "${origin}" is another site. Only this server's pages may call it.` }
}
