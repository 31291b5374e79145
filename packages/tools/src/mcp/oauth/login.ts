// Signing in with a browser: the authorization code flow with PKCE, which returns to a port on loopback.
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { createServer, type Server } from "node:http"
import type { AddressInfo } from "node:net"
import { auth, computeScopeUnion } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import type { RemoteConfig } from "../config.ts"
import { connect } from "../connection.ts"
import { targetOf } from "../target.ts"
import { fetchWithTimeout, userProvider } from "./provider.ts"
import { type SignIn, signInStore } from "./store.ts"

const WAIT_MINUTES = 10

/** The parameters with which the browser comes back. A request without this flow's `state` is turned away. */
const callbackTo = (server: Server, state: string): Promise<URLSearchParams> =>
  new Promise((resolve) => {
    server.on("request", ({ url = "" }, response) => {
      const params = new URLSearchParams(url.slice(url.indexOf("?")))
      const isOurs = params.get("state") === state
      response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain; charset=utf-8" })
      if (isOurs) response.end("You can close this page and return to wakeline.", () => resolve(params))
      else response.end("This is not the sign-in that wakeline waits for.")
    })
  })

/** Connects once, so that the server's refusal, which says where to sign in and for what, is stored. */
const probe = (config: RemoteConfig, signIns: string): Promise<void> =>
  Effect.scope.pipe(
    Effect.flatMap((scope) => connect(targetOf(config, ".", signIns), () => {}, scope)),
    Effect.flatMap(({ list }) => list),
    Effect.scoped,
    Effect.ignore,
    Effect.runPromise,
  )

/** Signs in and stores the tokens. An earlier sign-in holds until this one has succeeded. */
export const login = async (config: RemoteConfig, signIns: string, open: (url: string) => unknown): Promise<void> => {
  const store = signInStore(signIns, config.url)
  await probe(config, signIns)
  const { scope: wanted, tokens, resourceMetadataUrl } = await store.read()
  const scope = computeScopeUnion(config.oauth.scope, tokens?.scope, wanted)
  const options = {
    serverUrl: config.url,
    fetchFn: fetchWithTimeout,
    ...(scope && { scope }),
    ...(resourceMetadataUrl && { resourceMetadataUrl: new URL(resourceMetadataUrl) }),
  }

  const server = createServer().listen(config.oauth.callbackPort ?? 0, "127.0.0.1")
  try {
    await once(server, "listening")
    const state = randomUUID()
    const callback = callbackTo(server, state)
    const signIn: SignIn = { scope, resourceMetadataUrl }
    const provider = {
      ...userProvider(config, signIn, `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`),
      state: () => state,
      redirectToAuthorization: async ({ href, protocol }: URL): Promise<void> => {
        if (!/^https?:$/.test(protocol)) throw new Error("its sign-in page is not a web address")
        await open(href)
      },
    }
    await auth(provider, options)

    const timeout = once(AbortSignal.timeout(WAIT_MINUTES * 60_000), "abort").then(() => undefined)
    const params = await Promise.race([callback, timeout])
    if (!params) throw new Error(`the browser did not come back in ${WAIT_MINUTES} minutes`)
    const [authorizationCode, iss] = [params.get("code"), params.get("iss")]
    if (!authorizationCode)
      throw new Error(`it was refused (${params.get("error_description") ?? params.get("error")})`)

    await auth(provider, { ...options, authorizationCode, ...(iss && { iss }) })
    await store.update(() => signIn)
  } finally {
    server.close().closeAllConnections()
  }
}
