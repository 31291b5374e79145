import type { VNode } from "preact"
import { useEffect, useMemo, useRef, useState } from "preact/hooks"
import type { ListedSession } from "wakeline"
import { go, place } from "../address.ts"
import { counted, moment } from "../derive/format.ts"
import { type Branch, treeOf } from "../derive/tree.ts"
import { kept } from "../kept.ts"
import { isOffline, messageOf } from "../net/client.ts"
import { listSessions } from "../net/routes.ts"
import { usePolled } from "../state/polled.ts"
import { useListing } from "../state/use-listing.ts"
import { useKeys } from "./keys.ts"
import { Listbox } from "./listbox.tsx"
import { Empty, Problem } from "./notice.tsx"

const TREE_MS = 2000
/** The list shows this many of the open tree's sessions: those that were active last. */
const TREE_SIZE = 200

const searchText = kept("search", "")

interface Props {
  readonly current: string | undefined
  /** The root of the current session's tree. */
  readonly root: string | undefined
  readonly onOpen: () => void
}

/** The search box, and the sessions with the subagent tree of the open one. */
export const Sessions = ({ current, root, onOpen }: Props): VNode => {
  const search = searchText.value
  const { sessions, error, more } = useListing(search)
  const tree = useTree(search ? undefined : root)
  const branches = useMemo(() => (sessions ? treeOf(sessions, tree) : []), [sessions, tree])
  const box = useRef<HTMLInputElement>(null)
  useKeys({ "/": () => box.current?.select() })

  const open = (index: number): void => {
    const session = branches[index]?.session
    if (session?.match) go({ session: session.id, at: session.match.seq, tab: place.value.tab })
    else if (session && session.id !== current) go({ session: session.id, tab: place.value.tab })
    onOpen()
  }

  // Enter is for the results of what is typed, which may not have come yet.
  const [entered, setEntered] = useState<string>()
  useEffect(() => {
    if (entered === undefined || (entered === search && sessions === undefined)) return
    setEntered(undefined)
    if (entered !== search || branches.length === 0) return
    open(0)
    document.getElementById("sessions")?.focus()
  }, [entered, search, sessions])

  const enterList = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return
    event.preventDefault()
    setEntered(event.currentTarget.value)
  }

  return (
    <nav aria-label="Sessions">
      <input
        ref={box}
        type="search"
        aria-label="Search sessions"
        placeholder="Search sessions"
        value={search}
        onInput={({ currentTarget }) => {
          searchText.value = currentTarget.value
        }}
        onKeyDown={enterList}
      />
      {error !== undefined && (search || !isOffline(error)) && <Problem text={messageOf(error)} />}
      {branches.length > 0 ? (
        <Listbox
          key={search}
          id="sessions"
          label="Sessions"
          count={branches.length}
          rowHeight={search ? 66 : 48}
          selected={branches.findIndex(({ session }) => session.id === current)}
          onSelect={open}
          onEnd={more}
          row={(index) => branches[index] && <Entry {...branches[index]} />}
        />
      ) : sessions === undefined ? (
        search && error === undefined && <Empty title="Searching…" />
      ) : search ? (
        <Empty title="Nothing found">No message, reply or result holds that text.</Empty>
      ) : (
        <Empty title="No sessions yet" />
      )}
    </nav>
  )
}

const NO_TREE: ReadonlyArray<ListedSession> = []

const useTree = (root: string | undefined): ReadonlyArray<ListedSession> =>
  usePolled(root, TREE_MS, (root, signal) => listSessions({ root, limit: String(TREE_SIZE) }, undefined, signal))
    .value ?? NO_TREE

const Entry = ({ session: { id, title, updated, due, asking, match }, depth, children }: Branch): VNode => (
  <div class={depth > 0 ? "entry nested" : "entry"} style={{ "--depth": String(depth) }} title={id}>
    <span class="title">{title || id}</span>
    {asking ? <span class="badge">needs you</span> : due && <span class="dot" role="img" aria-label="Has work to do" />}
    {match && (
      <span class="snippet">
        <span>
          <bdi>{match.before}</bdi>
        </span>
        <mark>{match.text}</mark>
        <span>{match.after}</span>
      </span>
    )}
    <span class="facts">
      <span class="id">{id}</span>
      {children > 0 && <span>{counted(children, "subagent")}</span>}
      <time>{moment(updated)}</time>
    </span>
  </div>
)
