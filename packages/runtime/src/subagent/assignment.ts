// What a parent asks of a child, and how that ends.
import type { EndReason } from "../log/records.ts"

/** What a child is, for life: more work finds it with the same persona, tools and permissions. */
export type Role = { readonly kind: "research" } | { readonly kind: "task"; readonly agent?: string | undefined }

/** One piece of work for a child. It is plain data, so that it can be logged and taken up again. */
export interface Assignment {
  /** The parent's call that asked for it. */
  readonly call: string
  readonly prompt: string
  readonly description: string
  readonly role: Role
  /** The earlier child that is to do it. By default, a new one. */
  readonly child?: string | undefined
  readonly fork?: boolean | undefined
}

/** How an assignment ended. */
export interface Ending {
  readonly reason: EndReason
  readonly text: string
  readonly error?: string | undefined
  /** The parent's steers that the child accepted but never got to read. */
  readonly unread: ReadonlyArray<string>
}
