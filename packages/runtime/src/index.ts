// wakeline: the Promise API.
export * from "./common.ts"
export type { SessionEvent } from "./log/events.ts"
export { createRuntime } from "./promise/runtime.ts"
export { tool } from "./promise/tool.ts"
export type {
  Agent,
  AgentContext,
  AgentOptions,
  Definition,
  Extension,
  Hooks,
  Memory,
  Receipt,
  ReplayOptions,
  Runtime,
  RuntimeOf,
  RuntimeOptions,
  SharedMemory,
  SpawnOptions,
  ToolCall,
} from "./promise/types.ts"
