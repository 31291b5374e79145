import type { VNode } from "preact"
import { useEffect } from "preact/hooks"
import { go } from "../address.ts"
import { whyNoNewSessions } from "../net/routes.ts"
import { usePolled } from "../state/polled.ts"
import { Composer } from "./dock/composer.tsx"
import { Empty } from "./notice.tsx"

/** The answer changes only when the server is restarted. */
const ABOUT_MS = 30_000

interface Props {
  /** The id that the address names, if it names one. */
  readonly id: string | undefined
  /** The page has shown a session with this id. */
  readonly wasDeleted: boolean
  readonly onSent: () => void
}

/** Where no session exists: the box that starts one, or the reason why this server cannot. */
export const NewSession = ({ id, wasDeleted, onSent }: Props): VNode => {
  const { value: refusal } = usePolled("about", ABOUT_MS, (_, signal) => whyNoNewSessions(signal))
  useEffect(() => {
    document.title = "wakeline"
  }, [])

  const title = (): string => {
    if (id === undefined) return refusal ? "Choose a session" : "Start a session"
    return wasDeleted ? `The session "${id}" was deleted` : `There is no session "${id}"`
  }
  const open = (session: string): void => (session === id ? onSent() : go({ session }))

  return (
    <>
      <Empty title={title()}>
        {refusal ?? (id === undefined ? "Write its first message below." : "A message starts a new one with that id.")}
      </Empty>
      {!refusal && (
        <div class="dock">
          <Composer id={id} isNew onSent={open} />
        </div>
      )}
    </>
  )
}
