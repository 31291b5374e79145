// Sign-ins, a file for each server's URL. They lie outside the log, which is exported, forked and shown.
import { hash } from "node:crypto"
import * as Fs from "node:fs/promises"
import * as Path from "node:path"
import type { OAuthDiscoveryState, StoredOAuthClientInformation, StoredOAuthTokens } from "@modelcontextprotocol/client"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { lock } from "proper-lockfile"

/** What is known of signing in to one server. */
export interface SignIn {
  client?: StoredOAuthClientInformation | undefined
  tokens?: StoredOAuthTokens | undefined
  discovery?: OAuthDiscoveryState | undefined
  /** What the server's refusals have asked for. The next sign-in asks for it too. */
  scope?: string | undefined
  resourceMetadataUrl?: string | undefined
}

/** One server's file. */
export interface SignInStore {
  readonly read: () => Promise<SignIn>
  /** Reads, changes and writes under a lock that holds across processes. */
  readonly update: (change: (current: SignIn) => SignIn | Promise<SignIn>) => Promise<SignIn>
}

// The lock of a killed process is stale after 10 seconds. A live one may be waited for a minute.
const LOCKING = {
  realpath: false,
  retries: { retries: 600, factor: 1, minTimeout: 100 },
  // The default throws from a timer, which would end the process.
  onCompromised: (): void => {},
}

/** The store for the server at `url`. A missing or damaged file reads as signed out. */
export const signInStore = (directory: string, url: string): SignInStore => {
  const file = Path.join(directory, `${hash("sha256", new URL(url).href)}.json`)

  const read = async (): Promise<SignIn> => {
    const text = await Fs.readFile(file, "utf8").catch(() => "{}")
    const json: unknown = Either.getOrUndefined(Either.try(() => JSON.parse(text)))
    return Predicate.isRecord(json) ? json : {}
  }

  const update: SignInStore["update"] = async (change) => {
    await Fs.mkdir(directory, { recursive: true, mode: 0o700 })
    const release = await lock(file, LOCKING)
    try {
      const changed = await change(await read())
      await Fs.writeFile(`${file}.new`, JSON.stringify(changed), { mode: 0o600, flush: true })
      await Fs.rename(`${file}.new`, file)
      return changed
    } finally {
      await release()
    }
  }
  return { read, update }
}
