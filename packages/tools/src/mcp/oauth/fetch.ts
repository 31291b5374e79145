// Requests that carry a server's token, and renew it when it is refused. No browser opens from here.
import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientProvider,
} from "@modelcontextprotocol/client"
import type { RemoteConfig } from "../config.ts"
import { fetchWithTimeout, machineProvider, userProvider } from "./provider.ts"
import { type SignIn, type SignInStore, signInStore } from "./store.ts"

type Challenge = ReturnType<typeof extractWWWAuthenticateParams>

interface Tokens {
  readonly current: () => Promise<string | undefined>
  /** Hears that `refused` got a 401 or 403, and gets a better token if it can. */
  readonly renew: (refused: string | undefined, status: number, challenge: Challenge) => Promise<unknown>
}

const machineTokens = ({ url, oauth }: RemoteConfig, provider: OAuthClientProvider): Tokens => ({
  current: async () => (await provider.tokens())?.access_token,
  renew: (_refused, _status, { resourceMetadataUrl, scope: wanted }) => {
    const scope = computeScopeUnion(oauth.scope, wanted)
    return auth(provider, {
      serverUrl: url,
      fetchFn: fetchWithTimeout,
      ...(scope && { scope }),
      ...(resourceMetadataUrl && { resourceMetadataUrl }),
    })
  },
})

const refresh = (config: RemoteConfig, signIn: SignIn): Promise<unknown> =>
  auth(
    { ...userProvider(config, signIn, "http://127.0.0.1/callback"), redirectToAuthorization: () => {} },
    { serverUrl: config.url, fetchFn: fetchWithTimeout },
  )

const userTokens = (config: RemoteConfig, store: SignInStore): Tokens => ({
  current: async () => (await store.read()).tokens?.access_token,
  renew: (refused, status, { scope, resourceMetadataUrl }) =>
    store.update(async (signIn) => {
      signIn.scope = computeScopeUnion(signIn.scope, scope)
      signIn.resourceMetadataUrl = resourceMetadataUrl?.href ?? signIn.resourceMetadataUrl
      // Another process may have refreshed meanwhile. To use a rotating token twice would sign both out.
      const isStale = status === 401 && signIn.tokens?.access_token === refused
      if (isStale && signIn.tokens?.refresh_token) await refresh(config, signIn)
      return signIn
    }),
})

/** A `fetch` for one server, or nothing if it has no use for OAuth. `onToken` hears each token before it is sent. */
export const authorizedFetch = (
  config: RemoteConfig,
  signIns: string | undefined,
  onToken: (token: string) => void,
): FetchLike | undefined => {
  if (new Headers(config.headers).has("authorization")) return undefined
  const machine = machineProvider(config)
  const tokens = machine
    ? machineTokens(config, machine)
    : signIns && userTokens(config, signInStore(signIns, config.url))
  if (!tokens) return undefined

  return async (url, init) => {
    const send = (token: string | undefined): Promise<Response> => {
      if (token === undefined) return fetch(url, init)
      onToken(token)
      const headers = new Headers(init?.headers)
      headers.set("authorization", `Bearer ${token}`)
      return fetch(url, { ...init, headers })
    }

    const used = await tokens.current()
    const response = await send(used)
    if (response.status !== 401 && response.status !== 403) return response

    // A failure to renew leaves the server's own refusal, which says that the request did not run.
    await tokens.renew(used, response.status, extractWWWAuthenticateParams(response)).catch(() => {})
    const renewed = await tokens.current()
    if (renewed === undefined || renewed === used) return response
    await response.body?.cancel()
    return send(renewed)
  }
}
