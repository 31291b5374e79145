import { FORMAT_1 } from "./format-1.ts"
import { FORMAT_2 } from "./format-2.ts"

/** Each takes the format one version further. A released migration is never changed. */
export const MIGRATIONS: ReadonlyArray<string> = [FORMAT_1, FORMAT_2]
