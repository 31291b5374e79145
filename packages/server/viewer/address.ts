// The fragment of the page's address: the open session, its tab, the chosen event and, at first, the token.
import { type Signal, signal } from "@preact/signals"
import { kept } from "./kept.ts"

/** What the address names. */
export interface Place {
  readonly session?: string | undefined
  /** The chosen event. Without one, the page follows the newest. */
  readonly at?: number | undefined
  /** `request` is the timeline, with the request beside it in place of the event. The default is `conversation`. */
  readonly tab?: Tab | undefined
}

const TABS = ["conversation", "timeline", "request"] as const

/** The ways to look at a session. */
export type Tab = (typeof TABS)[number]

/** Where the page is now. */
export const place: Signal<Place> = signal({})

/** The server's bearer token. */
export const token: Signal<string | null> = kept<string | null>("token", null)

/** The fragment that names a place. */
export const linkTo = ({ session, at, tab = "conversation" }: Place): string => {
  if (session === undefined) return "#"
  const fields = new URLSearchParams({ session })
  if (at !== undefined) fields.set("at", String(at))
  if (at !== undefined || tab !== "conversation") fields.set("tab", tab)
  return `#${fields}`
}

let pendingWrite: number | undefined

const write = (): void => {
  clearTimeout(pendingWrite)
  history.replaceState(null, "", linkTo(place.value))
}

/** Goes to another place. The browser's Back button returns. */
export const go = (to: Place): void => {
  write()
  history.pushState(null, "", linkTo(to))
  place.value = to
}

/** Shows another tab of the open session, at the same event. */
export const showTab = (tab: Tab): void => {
  place.value = { ...place.value, tab }
  write()
}

/** Chooses an event of the open session. */
export const scrub = (at: number | undefined): void => {
  place.value = { ...place.value, at }
  // Browsers limit how often an address may change.
  clearTimeout(pendingWrite)
  pendingWrite = window.setTimeout(write, 300)
}

const read = (): void => {
  // A plus sign in a token is no space.
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token")
  const fields = new URLSearchParams(location.hash.slice(1))
  const seq = Number(fields.get("at"))
  const at = Number.isInteger(seq) && seq > 0 ? seq : undefined
  // A link that names only an event is to the timeline.
  const tab = TABS.find((tab) => tab === fields.get("tab")) ?? (at === undefined ? "conversation" : "timeline")

  clearTimeout(pendingWrite)
  place.value = { session: fields.get("session") || undefined, at, tab }
  if (given === null) return
  token.value = given || null
  history.replaceState(null, "", place.value.session ? linkTo(place.value) : location.pathname)
}

/** Reads the address now, and whenever it changes. */
export const followAddress = (): void => {
  read()
  window.addEventListener("hashchange", read)
}
