import { useEffect, useRef, useState } from "preact/hooks"
import type { ListedSession } from "wakeline"
import { type Listing, PAGE, withFirstPage, withNextPage } from "../derive/listing.ts"
import { listSessions } from "../net/routes.ts"
import { usePolled } from "./polled.ts"

const TYPING_MS = 150
const REFRESH_MS = 2000

/** What `useListing` gives. */
export interface Listed {
  /** Absent until the first page for this very search has come. */
  readonly sessions: ReadonlyArray<ListedSession> | undefined
  readonly error: unknown
  /** Asks for the next page, if there is one. */
  readonly more: () => void
}

/** The root sessions, or all that hold the text `search`. Only the first page is kept fresh, and no search is. */
export const useListing = (search: string): Listed => {
  const [state, setState] = useState<{ search: string; listing?: Listing; error?: unknown }>({ search })
  const loading = useRef<AbortController>(undefined)
  const { listing, error } = state.search === search ? state : { listing: undefined, error: undefined }
  const filter = { limit: String(PAGE), ...(search ? { search } : { roots: "true" }) }

  const update = (change: (listing: Listing | undefined) => Listing): void =>
    setState((last) => ({ search, listing: change(last.search === search ? last.listing : undefined) }))

  const newest = usePolled(search ? undefined : "roots", REFRESH_MS, async (_, signal) => {
    const page = await listSessions({ limit: String(PAGE), roots: "true" }, undefined, signal)
    update((listing) => withFirstPage(listing, page))
  })

  const more = async (): Promise<void> => {
    if (loading.current || listing?.isWhole) return
    const stop = new AbortController()
    loading.current = stop
    try {
      const page = await listSessions(filter, listing?.sessions.at(-1), stop.signal)
      update((listing) => withNextPage(listing, page))
    } catch (error) {
      if (!stop.signal.aborted) setState({ search, ...(listing && { listing }), error })
    }
    if (loading.current === stop) loading.current = undefined
  }

  useEffect(() => {
    const timer = search ? setTimeout(more, TYPING_MS) : undefined
    return () => {
      clearTimeout(timer)
      loading.current?.abort()
      loading.current = undefined
    }
  }, [search])

  return { sessions: listing?.sessions, error: error ?? newest.error, more }
}
