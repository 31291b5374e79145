// Opening a store migrates it, unless the runtime was given `upgrade: false`.
import * as FiberRef from "effect/FiberRef"
import { StoreError } from "../errors.ts"

/** Whether a store that is being opened may be created or migrated. */
export const mayUpgrade: FiberRef.FiberRef<boolean> = FiberRef.unsafeMake(true)

/** The refusal of a database that has an earlier format, or with 0 none. */
export const notUpgraded = (database: string, format: number): StoreError =>
  new StoreError({
    reason: "unusable",
    message:
      format === 0
        ? `${database} is empty, and was left as it is. Name the database that has the sessions.`
        : `${database} has the earlier format ${format}, and was left as it is, since an upgrade would lock out the ` +
          "release that wrote it. Back it up to a copy, and open that with upgrade: true (or check --upgrade).",
  })
