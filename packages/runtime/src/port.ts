// What another database must give a runtime. Only `packages/cluster` uses it: users cannot import it, so it may change.
export type { Batch, Blob, Lease, Mail, Row, Snapshot, Store } from "./log/store.ts"
export type { Placement, Residence } from "./runtime/database.ts"
