import type { VNode } from "preact"
import { useState } from "preact/hooks"
import { place, token } from "../address.ts"
import { switchTheme } from "../theme.ts"
import { Help } from "./help.tsx"
import { useKeys } from "./keys.ts"
import { Empty } from "./notice.tsx"
import { Session } from "./session.tsx"
import { Sessions } from "./sessions.tsx"
import { SignIn } from "./sign-in.tsx"

/** The whole page, or without a token the form that asks for one. */
export const App = (): VNode => {
  const [helping, setHelping] = useState(false)
  useKeys({ "?": () => setHelping(true), t: switchTheme })

  if (token.value === undefined) return <SignIn />
  const { session, at } = place.value

  return (
    <div class="app" key={token.value}>
      <nav aria-label="Sessions">
        <header>
          <span class="brand">wakeline</span>
          <button type="button" class="bare" aria-label="Light or dark" title="Light or dark (t)" onClick={switchTheme}>
            ◐
          </button>
          <button type="button" class="bare" aria-label="Keys" title="Keys (?)" onClick={() => setHelping(true)}>
            ?
          </button>
        </header>
        <Sessions current={session} />
      </nav>
      <main>
        {session === undefined ? (
          <Empty title="Choose a session">
            Step through what an agent did, or watch it work. Press <kbd>?</kbd> for the keys.
          </Empty>
        ) : (
          <Session key={session} id={session} at={at} />
        )}
      </main>
      {helping && <Help onClose={() => setHelping(false)} />}
    </div>
  )
}
