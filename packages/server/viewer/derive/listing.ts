// The list of sessions, put together from pages.
import type { ListedSession } from "wakeline"

/** How many sessions are asked for at once. */
export const PAGE = 50

type Page = ReadonlyArray<ListedSession>

/** The sessions that are loaded, most recently active first. */
export interface Listing {
  readonly sessions: Page
  /** Whether the server has no more. */
  readonly isWhole: boolean
}

const without = (sessions: Page, others: Page): Page => {
  const ids = new Set(others.map(({ id }) => id))
  return sessions.filter(({ id }) => !ids.has(id))
}

/** Adds the page that follows. */
export const withNextPage = (listing: Listing | undefined, page: Page): Listing => {
  const known = listing?.sessions ?? []
  return { sessions: [...known, ...without(page, known)], isWhole: page.length < PAGE }
}

/** Puts a fresh first page in front of the older sessions. Where it does not reach them, they are loaded again. */
export const withFirstPage = (listing: Listing | undefined, page: Page): Listing => {
  const last = page.length < PAGE ? undefined : page.at(-1)
  const joint = listing?.sessions.findIndex(({ id, updated }) => id === last?.id && updated === last.updated) ?? -1
  if (listing === undefined || joint < 0) return withNextPage(undefined, page)
  return { ...listing, sessions: [...page, ...without(listing.sessions.slice(joint + 1), page)] }
}
