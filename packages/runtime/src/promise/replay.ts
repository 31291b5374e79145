import { type RerunReport, rerunRecording } from "../dry-run/rerun/rerun.ts"
import { IN_MEMORY } from "../log/sqlite/connection.ts"
import type { ReplayReport } from "../replay/report.ts"
import { toEffectOptions } from "./agent.ts"
import { run } from "./bridge.ts"
import { createRuntime } from "./runtime.ts"
import type { ReplayOptions, RerunOptions } from "./types.ts"

/** Replays an export, as `runtime.replay` does a stored session. By default it rejects at the first divergence. */
export const replay = async (recording: string | Uint8Array, options?: ReplayOptions): Promise<ReplayReport> => {
  const runtime = await createRuntime({ db: IN_MEMORY })
  try {
    return await runtime.replay(await runtime.import(recording), options)
  } finally {
    await runtime.close()
  }
}

/** Gives an export's messages to a real model, and answers its calls from the export. Only `live` tools run. */
export const rerun = async (recording: string | Uint8Array, options: RerunOptions): Promise<RerunReport> =>
  run(rerunRecording(recording, { ...options, agent: toEffectOptions(options?.agent) }), options.signal)
