import type { VNode } from "preact"
import { useLayoutEffect, useState } from "preact/hooks"
import { go, place, token } from "../address.ts"
import { isMissing, isOffline, isReachable, messageOf } from "../net/client.ts"
import { overviewOf } from "../net/routes.ts"
import { usePolled } from "../state/polled.ts"
import { switchTheme } from "../theme.ts"
import { Help } from "./help.tsx"
import { useKeys } from "./keys.ts"
import { NewSession } from "./new-session.tsx"
import { Empty, Problem } from "./notice.tsx"
import { Session } from "./session.tsx"
import { Sessions } from "./sessions.tsx"
import { SignIn } from "./sign-in.tsx"

const OVERVIEW_MS = 1000

/** The whole page, or without a token the form that asks for one. */
export const App = (): VNode => (token.value === null ? <SignIn /> : <Page key={token.value} />)

const Page = (): VNode => {
  const { session } = place.value
  const [isHelping, setHelping] = useState(false)
  // A narrow screen has room for the list or the session, and not for both.
  const [isListing, setListing] = useState(false)
  useLayoutEffect(() => setListing(false), [session])

  const start = (): void => {
    go({})
    setListing(false)
  }
  useKeys({ "?": () => setHelping(true), t: switchTheme, c: start })

  const { value: overview, error, refresh } = usePolled(session, OVERVIEW_MS, overviewOf)
  const isGone = isMissing(error)

  const content = (): VNode => {
    if (session === undefined || isGone) {
      return <NewSession key={session} id={session} wasDeleted={overview !== undefined} onSent={refresh} />
    }
    if (overview === undefined) return <Empty title={error ? "This session cannot be shown" : "Loading…"} />
    // A session that was deleted and made again under its id has another log.
    return <Session key={`${overview.created} ${session}`} id={session} overview={overview} refresh={refresh} />
  }

  return (
    <div class="app" data-listing={isListing}>
      <header class="top">
        <button type="button" class="menu" aria-expanded={isListing} onClick={() => setListing(!isListing)}>
          Sessions
        </button>
        <span class="brand">wakeline</span>
        <button type="button" class="bare" aria-label="New session" title="New session (c)" onClick={start}>
          +
        </button>
        <button type="button" class="bare" aria-label="Light or dark" title="Light or dark (t)" onClick={switchTheme}>
          ◐
        </button>
        <button type="button" class="bare" aria-label="Keys" title="Keys (?)" onClick={() => setHelping(true)}>
          ?
        </button>
      </header>
      <Sessions current={session} root={isGone ? undefined : overview?.root} onOpen={() => setListing(false)} />
      <main>
        {!isReachable.value && <Problem text="The server cannot be reached. Trying again…" />}
        {error !== undefined && !isGone && !isOffline(error) && <Problem text={messageOf(error)} />}
        {content()}
      </main>
      {isHelping && <Help onClose={() => setHelping(false)} />}
    </div>
  )
}
