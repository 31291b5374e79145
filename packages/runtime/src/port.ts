// What `packages/cluster` needs of the runtime beyond its API. Users cannot import it, so it may change.

export { resultWithoutTurn } from "./agent/receipts.ts"
export { checking, refuseUnknown } from "./api/message.ts"
export type { Batch, Blob, InboxLimits, InboxSize, Lease, Mail, Row, Snapshot, Store } from "./log/store.ts"
export { STORE_RETRY_MS } from "./log/store.ts"
export type { Placement, Residence } from "./runtime/database.ts"
export { doze, inRealTime } from "./time.ts"
