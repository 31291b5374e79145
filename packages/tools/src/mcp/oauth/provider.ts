// What the SDK's OAuth flows need of a client.
import {
  ClientCredentialsProvider,
  type FetchLike,
  type OAuthClientProvider,
  PrivateKeyJwtProvider,
} from "@modelcontextprotocol/client"
import type { RemoteConfig } from "../config.ts"
import type { SignIn } from "./store.ts"

const TIMEOUT_MS = 30_000

/** For the requests of an OAuth flow. A refresh holds the store's lock, so it must not hang. */
export const fetchWithTimeout: FetchLike = (url, init) =>
  fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) })

/** A client that acts for a person. It keeps what it learns in `signIn`. */
export const userProvider = (
  { oauth }: RemoteConfig,
  signIn: SignIn,
  redirectUrl: string,
): Omit<OAuthClientProvider, "redirectToAuthorization"> => {
  const { clientId, clientSecret, clientMetadataUrl } = oauth
  // The entry's secret is never stored, so that a refresh uses the new one once it has been rotated.
  const withSecret = (client: SignIn["client"]): SignIn["client"] =>
    client && client.client_id === clientId && clientSecret ? { ...client, client_secret: clientSecret } : client
  let verifier = ""

  return {
    redirectUrl,
    ...(clientMetadataUrl && { clientMetadataUrl }),
    clientMetadata: {
      client_name: "wakeline",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
    },
    sdkLogger: { warn: () => {} },
    clientInformation: () => withSecret(signIn.client ?? (clientId ? { client_id: clientId } : undefined)),
    saveClientInformation: (client) => {
      const { client_secret: _secret, ...withoutSecret } = client
      signIn.client = client.client_id === clientId ? withoutSecret : client
    },
    tokens: () => signIn.tokens,
    saveTokens: (tokens) => void Object.assign(signIn, { tokens }),
    invalidateCredentials: () => void Object.assign(signIn, { tokens: undefined }),
    discoveryState: () => signIn.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(signIn, { discovery }),
    codeVerifier: () => verifier,
    saveCodeVerifier: (made) => {
      verifier = made
    },
  }
}

/** A client that acts for itself, if the entry asks for one. */
export const machineProvider = ({ oauth }: RemoteConfig): OAuthClientProvider | undefined => {
  const { grant, issuer: expectedIssuer = "", clientId = "", clientSecret = "", privateKey, algorithm } = oauth
  if (grant !== "client_credentials") return undefined
  return privateKey
    ? new PrivateKeyJwtProvider({ expectedIssuer, clientId, privateKey, algorithm: algorithm ?? "RS256" })
    : new ClientCredentialsProvider({ expectedIssuer, clientId, clientSecret })
}
