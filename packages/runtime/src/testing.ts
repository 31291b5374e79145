// wakeline/testing: a scripted model, and recordings as regression tests.
export { type Script, type ScriptedReply, scriptedModel } from "./model/scripted.ts"
export { replay } from "./promise/replay.ts"
