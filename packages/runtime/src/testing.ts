// wakeline/testing: a scripted model, a clock to move by hand, and recordings as regression tests.

export type { RerunReport } from "./dry-run/rerun/rerun.ts"
export { type Script, type ScriptedReply, scriptedModel } from "./model/scripted.ts"
export { replay, rerun } from "./promise/replay.ts"
export type { RerunOptions } from "./promise/types.ts"
export { type TestClock, testClock } from "./runtime/clock.ts"
