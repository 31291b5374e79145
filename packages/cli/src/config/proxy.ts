// The proxy that the environment names. Node's `fetch` ignores these variables.
import * as Effect from "effect/Effect"
import { type Failure, usageError } from "../process/failure.ts"
import { type Environment, isHttpUrl, setting } from "./settings.ts"

/** A proxy could not reach this machine's own servers. */
const NEVER_PROXIED = "localhost,127.0.0.1,[::1]"

const eitherCase = (env: Environment, name: string): string | undefined =>
  setting(env, name.toLowerCase()) ?? setting(env, name)

/** Like curl, it takes `host:port` for an HTTP proxy. The value is not quoted, as it may hold a password. */
const proxyIn = (env: Environment, name: string): Effect.Effect<string, Failure> => {
  const given = eitherCase(env, name)
  if (given === undefined) return Effect.succeed("")
  const url = given.includes("://") ? given : `http://${given}`
  return isHttpUrl(url)
    ? Effect.succeed(url)
    : usageError(
        `${name} must be the URL of an HTTP proxy, such as http://proxy.example.com:3128. Correct or unset it.`,
      )
}

/** Sends this process's `fetch` calls through `HTTP_PROXY` and `HTTPS_PROXY`, except for the hosts in `NO_PROXY`. */
export const useProxy = Effect.fnUntraced(function* (env: Environment): Effect.fn.Return<void, Failure> {
  const exempt = eitherCase(env, "NO_PROXY") ?? ""
  if (exempt.split(/[,\s]/).includes("*")) return

  const httpProxy = yield* proxyIn(env, "HTTP_PROXY")
  const httpsProxy = yield* proxyIn(env, "HTTPS_PROXY")
  if (!httpProxy && !httpsProxy) return

  const { default: undici } = yield* Effect.promise(() => import("undici"))
  // Many proxies tunnel only to port 443, so plain HTTP is forwarded instead.
  const options = { httpProxy, httpsProxy, noProxy: `${NEVER_PROXIED},${exempt}`, proxyTunnel: false }
  undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent(options))
})
