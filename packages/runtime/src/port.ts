// What the other packages need of the runtime beyond its API. Users cannot import it, so it may change.

export { Background, type Report } from "./agent/background.ts"
export { dryRuns } from "./agent/dry-run.ts"
export { emitWhileClosing } from "./agent/emit-while-closing.ts"
export { resultWithoutTurn } from "./agent/receipts.ts"
export { checkSchedule } from "./api/schedule.ts"
export { checked, checking, refuseUnknown } from "./check.ts"
export { type Recorded, readRecorded } from "./dry-run/rerun/recorded.ts"
export { placeholderFor } from "./dry-run/scratch-host.ts"
export { decodeText, sniffEncoding } from "./encoding.ts"
export { parseTime } from "./iso-time.ts"
export { MAX_BLOCKS, MAX_CONTENT_BYTES } from "./limits.ts"
export { toBlocks } from "./log/content.ts"
export type {
  Batch,
  Blob,
  InboxLimits,
  InboxSize,
  Lease,
  Mail,
  Row,
  SharedChange,
  SharedEntry,
  SharedLimits,
  Snapshot,
  Store,
} from "./log/store.ts"
export { STORE_RETRY_MS, TICK_MS, WATCH_MS } from "./log/store.ts"
export { mayUpgrade, notUpgraded } from "./log/upgrade.ts"
export { priceOf, priceTable } from "./model/prices.ts"
export { effectRuntimeOf } from "./promise/effect-runtime.ts"
export type { LocalSessions, Placement } from "./runtime/database.ts"
export { inRealTime, unrefSleep } from "./time.ts"
