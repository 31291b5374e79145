// What the Promise API and the Effect API both export.
export type {
  AnswerOptions,
  EventsOptions,
  FollowupOptions,
  InjectOptions,
  Permissions,
  PolicyOptions,
  Result,
  ScheduleOptions,
  SendOptions,
  SteerOptions,
} from "./api/agent.ts"
export type { Revoke } from "./api/context.ts"
export type { PortableExtension } from "./api/extension.ts"
export type { Tool, ToolOutput, ToolResult } from "./api/tool.ts"
export type { CheckReport, Finding } from "./dry-run/check/findings.ts"
export {
  AgentClosed,
  InboxFull,
  InvalidInput,
  SessionBusy,
  StoreError,
  UnknownSession,
  type WakelineError,
} from "./errors.ts"
export { type Block, type Content, type Json, type JsonObject, type ReplyBlock, textOf } from "./log/content.ts"
export type { Delta, EventOf } from "./log/events.ts"
export type {
  Answer,
  Entry,
  FailureKind,
  Limits,
  Message,
  MessageKind,
  Schedule,
  Sender,
  Stop,
  ToolSpec,
  Usage,
} from "./log/records.ts"
export type { SessionInfo } from "./log/store.ts"
export { type AiSdkOptions, aiSdk, type LanguageModel } from "./model/ai-sdk/model.ts"
export { type AnthropicOptions, anthropic } from "./model/anthropic/model.ts"
export { defineModel, type ModelDefinition } from "./model/define.ts"
export { type Model, ModelError, type ModelRequest, type OnDelta, type Reply } from "./model/model.ts"
export { type OpenAIOptions, openai } from "./model/openai/model.ts"
export type { Price } from "./model/prices.ts"
export { type NamedAgent, type SubagentsOptions, subagents } from "./promise/subagents.ts"
export { type Divergence, ReplayDiverged, type ReplayReport } from "./replay/report.ts"
export type { Clock } from "./runtime/clock.ts"
export type { Database } from "./runtime/database.ts"
export type { Inspection, ListedSession, Named, Overview, SessionFilter } from "./runtime/runtime.ts"
export type { ConversationMessage } from "./session/conversation/types.ts"
export type { Outcome } from "./session/inbox.ts"
export type { OpenAsk, Status } from "./session/status.ts"
export type { ForkOptions } from "./transfer/fork.ts"
