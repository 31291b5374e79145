// The fragment of the page's address: the open session, the chosen event and, at first, the token.
import { type Signal, signal } from "@preact/signals"

/** What the address names. */
export interface Place {
  readonly session?: string | undefined
  /** The chosen event. Without one, the page follows the newest. */
  readonly at?: number | undefined
}

const TOKEN_KEY = "wakeline.token"

/** Where the page is now. */
export const place: Signal<Place> = signal({})

/** It lasts as long as the tab, so that a reload does not ask for it again. */
export const token: Signal<string | undefined> = signal(sessionStorage.getItem(TOKEN_KEY) ?? undefined)

/** Keeps a token, or forgets it. */
export const setToken = (value: string | undefined): void => {
  if (value === undefined) sessionStorage.removeItem(TOKEN_KEY)
  else sessionStorage.setItem(TOKEN_KEY, value)
  token.value = value
}

/** The fragment that names a place. */
export const linkTo = ({ session, at }: Place): string =>
  session === undefined ? "#" : `#${new URLSearchParams({ session, ...(at !== undefined && { at: String(at) }) })}`

let pendingWrite: number | undefined

/** Opens a session. The browser's Back button returns. */
export const go = (to: Place): void => {
  clearTimeout(pendingWrite)
  history.replaceState(null, "", linkTo(place.value))
  history.pushState(null, "", linkTo(to))
  place.value = to
}

/** Chooses an event of the open session. */
export const scrub = (at: number | undefined): void => {
  place.value = { ...place.value, at }
  // Browsers limit how often an address may change.
  clearTimeout(pendingWrite)
  pendingWrite = window.setTimeout(() => history.replaceState(null, "", linkTo(place.value)), 300)
}

const read = (): void => {
  // A plus sign in a token is no space.
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token")
  const fields = new URLSearchParams(location.hash.slice(1))
  const at = Number(fields.get("at"))

  clearTimeout(pendingWrite)
  place.value = { session: fields.get("session") || undefined, at: Number.isInteger(at) && at > 0 ? at : undefined }
  if (given === null) return
  setToken(given || undefined)
  history.replaceState(null, "", place.value.session ? linkTo(place.value) : location.pathname)
}

/** Reads the address now, and whenever it changes. */
export const followAddress = (): void => {
  read()
  window.addEventListener("hashchange", read)
}
