// What intents and slash commands act on.
import type { FileSystem } from "@effect/platform/FileSystem"
import type * as Effect from "effect/Effect"
import type { FiberSet } from "effect/FiberSet"
import type * as MutableRef from "effect/MutableRef"
import type { Scope } from "effect/Scope"
import type { Block, Permissions, Runtime } from "wakeline/effect"
import type { AgentFlags } from "../config/agent.ts"
import type { Signal } from "../process/lifecycle.ts"
import { compose } from "./attachments.ts"
import type { Screen } from "./screen.ts"
import type { ChatSession, OpenOptions } from "./session.ts"
import type { Tone } from "./view.ts"

/** A command at work. Its error is shown, and the chat goes on. */
export type ChatEffect<A = unknown> = Effect.Effect<A, unknown, FileSystem | Scope>

/** The running chat. */
export interface Chat {
  readonly runtime: Runtime
  readonly flags: AgentFlags
  /** The mode in which sessions are opened. */
  readonly mode: MutableRef.MutableRef<Permissions | undefined>
  /** The user's own commands that are running. */
  readonly shells: FiberSet
  readonly screen: Screen
  readonly current: () => ChatSession
  readonly isWorking: () => boolean
  readonly note: (tone: Tone, text: string) => void
  /** Closes the session, and then opens the one that `next` gives. If that fails, the first is opened again. */
  readonly switchSession: (next: ChatEffect<Partial<OpenOptions>>) => ChatEffect<void>
  /** Ends the chat, as the signal would if one is given. */
  readonly end: (signal: Signal | undefined) => Effect.Effect<unknown>
}

/** A typed text with what it attaches. */
export const messageOf = ({ current, note }: Chat, text: string): ChatEffect<ReadonlyArray<Block>> =>
  compose(current().workspace, text, (warning) => note("warning", warning))
