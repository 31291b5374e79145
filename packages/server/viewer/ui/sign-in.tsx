import type { VNode } from "preact"
import { useState } from "preact/hooks"
import { token } from "../address.ts"
import { wasRefused } from "../net/client.ts"
import { Problem } from "./notice.tsx"

/** Asks for the server's token. */
export const SignIn = (): VNode => {
  const [text, setText] = useState("")
  const submit = (event: Event): void => {
    event.preventDefault()
    token.value = text.trim() || null
  }

  return (
    <form class="sign-in" onSubmit={submit}>
      <span class="brand">wakeline</span>
      <p>
        Open the link that <code>wakeline serve</code> printed, or paste its token here. If the server has{" "}
        <code>WAKELINE_TOKEN</code> set, that is the token.
      </p>
      <label>
        Token
        <input
          type="password"
          autofocus
          required
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <Problem
        text={wasRefused.value ? "The server refused that token. It may have a new one since a restart." : undefined}
      />
      <button type="submit" class="primary">
        Open
      </button>
    </form>
  )
}
