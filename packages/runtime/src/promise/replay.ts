import { IN_MEMORY } from "../log/sqlite/connection.ts"
import type { ReplayReport } from "../replay/report.ts"
import { createRuntime } from "./runtime.ts"
import type { ReplayOptions } from "./types.ts"

/** Replays an export, as `runtime.replay` does a stored session. By default it rejects at the first divergence. */
export const replay = async (recording: string | Uint8Array, options?: ReplayOptions): Promise<ReplayReport> => {
  const runtime = await createRuntime({ db: IN_MEMORY })
  try {
    return await runtime.replay(await runtime.import(recording), options)
  } finally {
    await runtime.close()
  }
}
