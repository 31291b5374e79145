import { loadRow } from "../rows/index.ts"
import { turn } from "./turn.ts"

/** The probes that a row can use, by name: the exports of its file, and the one that rows share. */
export const probesOf = async (row: string): Promise<Readonly<Record<string, unknown>>> => ({
  turn,
  ...(await loadRow(row)),
})
