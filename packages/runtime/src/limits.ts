// The most that a caller may give. docs/reliability.md lists these.
import { InvalidInput } from "./errors.ts"

const MB = 1024 * 1024

/** A session's inbox and its mail together, measured as the JSON that is stored. */
export const INBOX_LIMITS = { count: 10_000, bytes: 64 * MB } as const

/** For mail that a full inbox must not keep out, such as a cancel or a signal. */
export const NO_LIMITS = { count: Number.POSITIVE_INFINITY, bytes: Number.POSITIVE_INFINITY } as const

/** The signals of a tree that no wait has taken yet. */
export const SIGNAL_LIMITS = { count: 1000, bytes: 64 * MB, bytesEach: MB } as const

/** The steps and waits of one durable call, the value of one step, and the length of one wait. */
export const DURABLE_LIMITS = { count: 10_000, bytesEach: MB, longestMs: 100 * 365 * 86_400_000 } as const

/** The background calls of one session that have no result yet. */
export const MAX_BACKGROUND_CALLS = 100

/** The schedules of one session. */
export const MAX_SCHEDULES = 1000
/** How many sessions that were opened for their alarms may work at once in one runtime, and for how long each counts. */
export const MAX_WOKEN = 256
export const WOKEN_MS = 60_000

/** A message, a reply, a result's images and files, a system prompt, some context, and any one piece of JSON that is stored. */
export const MAX_CONTENT_BYTES: number = 16 * MB
export const MAX_BLOCKS = 10_000
export const MAX_BLOB_BYTES: number = 64 * MB
/** What is read whenever a session is listed or shown: its `params`, a schema, a tool's description, the words of an ask. */
export const MAX_SETTING_BYTES: number = MB

/** One scope of shared memory, and one value in it, measured as JSON. */
export const SHARED_LIMITS = { keys: 10_000, bytes: 16 * MB } as const
export const MAX_SHARED_VALUE_BYTES: number = MB

/** In characters. A name or key may be a file's path. */
export const MAX_ID_LENGTH = 512
export const MAX_NAME_LENGTH = 4096
/** A longer error message is cut to this length. */
export const MAX_ERROR_LENGTH = 10_000

/** Throws `InvalidInput`, naming `what`. */
export const checkSize = (bytes: number, limit: number, what: string, remedy: string): void => {
  if (bytes > limit)
    throw new InvalidInput({ message: `${what} has ${bytes} bytes, and the limit is ${limit}. ${remedy}` })
}

/** The reason that is given with an answer, in characters. */
export const MAX_REASON_LENGTH = 10_000

/** A reader of events takes rows from the store until it has this many bytes. */
export const READER_BYTES = 256 * 1024

/** How much of a call's progress a reader who is late still gets, in characters. */
export const PROGRESS_KEPT = 64 * 1024
