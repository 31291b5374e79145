import type { VNode } from "preact"
import { useEffect, useMemo, useRef, useState } from "preact/hooks"
import type { SessionInfo } from "wakeline"
import { go } from "../address.ts"
import { counted, duration } from "../derive/format.ts"
import { type Branch, treeOf } from "../derive/tree.ts"
import { listSessions, messageOf } from "../net/client.ts"
import { useKeys } from "./keys.ts"
import { Listbox } from "./listbox.tsx"
import { Empty, Problem } from "./notice.tsx"

const TYPING_MS = 150
const REFRESH_MS = 2000

interface Listing {
  readonly search: string
  readonly sessions?: ReadonlyArray<SessionInfo> | undefined
  readonly problem?: string
}

/** The list is kept fresh while the tab is in view. A search reads every log, so it runs once. */
const useListing = (search: string): Listing => {
  const [listing, setListing] = useState<Listing>({ search })

  useEffect(() => {
    const stop = new AbortController()
    const load = async (): Promise<void> => {
      try {
        if (!document.hidden) {
          setListing({ search, sessions: await listSessions(search, stop.signal) })
          if (search) return
        }
      } catch (error) {
        if (stop.signal.aborted) return
        setListing((last) => ({ ...last, problem: messageOf(error) }))
      }
      timer = window.setTimeout(load, REFRESH_MS)
    }
    let timer = window.setTimeout(load, search ? TYPING_MS : 0)
    return () => {
      stop.abort()
      clearTimeout(timer)
    }
  }, [search])

  return listing
}

/** The search box, and the sessions with the subagent tree of the open one. */
export const Sessions = ({ current }: { readonly current: string | undefined }): VNode => {
  const [text, setText] = useState("")
  const { search, sessions, problem } = useListing(text)
  const branches = useMemo(() => treeOf(sessions ?? [], current, search !== ""), [sessions, current, search])
  const box = useRef<HTMLInputElement>(null)
  useKeys({ "/": () => box.current?.select() })

  const open = (index: number): void => {
    const session = branches[index]?.session.id
    if (session !== undefined && session !== current) go({ session })
  }
  const enterList = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return
    event.preventDefault()
    open(0)
    document.getElementById("sessions")?.focus()
  }

  return (
    <>
      <input
        ref={box}
        type="search"
        aria-label="Search sessions"
        placeholder="Search sessions"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={enterList}
      />
      <Problem text={problem} />
      {branches.length > 0 ? (
        <Listbox
          id="sessions"
          label="Sessions"
          count={branches.length}
          rowHeight={48}
          selected={branches.findIndex(({ session }) => session.id === current)}
          onSelect={open}
          row={(index) => branches[index] && <Entry {...branches[index]} />}
        />
      ) : search ? (
        <Empty title="Nothing found">No message, reply or result holds that text.</Empty>
      ) : (
        sessions && (
          <Empty title="No sessions yet">
            One that you start with <code>wakeline run</code> or through the API will appear here.
          </Empty>
        )
      )}
    </>
  )
}

const Entry = ({ session: { id, title, updated, due }, depth, children }: Branch): VNode => {
  const age = Date.now() - updated
  return (
    <div class={depth > 0 ? "entry nested" : "entry"} style={{ "--depth": String(depth) }} title={id}>
      <span class="title">{title || id}</span>
      {due && <span class="dot" role="img" aria-label="Has work under way" />}
      <span class="facts">
        <span class="id">{id}</span>
        {children > 0 && <span>{counted(children, "subagent")}</span>}
        <span>{age < 60_000 ? "now" : duration(Math.max(age, 120_000))}</span>
      </span>
    </div>
  )
}
