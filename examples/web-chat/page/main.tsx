import { type ReactNode, useState } from "react"
import { createRoot } from "react-dom/client"
import { Chat } from "./chat.tsx"

/** Stands in for a sign-in. */
const signIn = (user: string): string => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS in some browsers
  document.cookie = `user=${user}; path=/; samesite=lax`
  return user
}

const App = (): ReactNode => {
  const [user, setUser] = useState(() => signIn(document.cookie.includes("user=Bob") ? "Bob" : "Ann"))
  return (
    <>
      <header>
        <h1>Book a table</h1>
        {["Ann", "Bob"].map((name) => (
          <button key={name} type="button" aria-pressed={name === user} onClick={() => setUser(signIn(name))}>
            {name}
          </button>
        ))}
      </header>
      {/* Both users have a chat of this id, and each sees only their own. */}
      <Chat key={user} id="table" />
    </>
  )
}

const app = document.getElementById("app")
if (app) createRoot(app).render(<App />)
