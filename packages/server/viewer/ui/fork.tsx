import type { VNode } from "preact"
import { useState } from "preact/hooks"
import { go, place } from "../address.ts"
import { fork } from "../net/routes.ts"
import { useAction } from "./action.ts"
import { Dialog } from "./dialog.tsx"
import { Problem } from "./notice.tsx"
import type { ViewProps } from "./view.ts"

interface Props extends ViewProps {
  readonly at: number
  readonly onClose: () => void
}

/** Asks for the name of a fork, and says beforehand if the fork could not go on here. */
export const Fork = ({ view: { id, history, overview }, at, onClose }: Props): VNode => {
  const [name, setName] = useState("")
  const { busy, problem, run } = useAction()
  const submit = (event: Event): void => {
    event.preventDefault()
    void run(async () => go({ session: await fork(id, at, name.trim() || undefined), tab: place.value.tab }))
  }
  const obstacle = history.parent
    ? "A subagent's tools come from its parent, and a fork has no parent. To try again from here, fork the parent."
    : overview.cannotOpen

  return (
    <Dialog title={`Fork from #${at}`} onClose={onClose}>
      <form onSubmit={submit}>
        <p>
          The new session gets the events up to #{at}. Calls, asks and messages that were open then are closed, so
          nothing runs twice. Files stay as they are now.
        </p>
        {obstacle && (
          <p class="caution">
            <strong>You can read this fork here, but it cannot go on.</strong> {obstacle}
          </p>
        )}
        <label>
          Name
          <input placeholder="A random one" value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
        <Problem text={problem} />
        <button type="submit" class="primary" disabled={busy}>
          {obstacle ? "Fork anyway" : "Fork"}
        </button>
      </form>
    </Dialog>
  )
}
