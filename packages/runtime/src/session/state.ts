import * as HashMap from "effect/HashMap"
import type { Block, CallBlock, Json, JsonObject } from "../log/content.ts"
import type { Draft } from "../log/events.ts"
import type { Policy } from "../log/policy.ts"
import type {
  Answer,
  Ask,
  EndReason,
  FailureKind,
  Header,
  Limits,
  Message,
  Schedule,
  Signal,
  Stop,
  Usage,
} from "../log/records.ts"
import { BASE_POLICY } from "./policy.ts"
import { emptyTranscript, type Transcript } from "./transcript.ts"
import { noUsage } from "./usage.ts"

export interface CallResult {
  readonly content: ReadonlyArray<Block>
  readonly isError: boolean
}

/** A step or a wait of a durable call. */
export interface Checkpoint {
  readonly name: string
  readonly kind: "step" | "sleep" | "wait"
  /** When a wait ends at the latest, and whether that time has come. */
  readonly until?: number | undefined
  /** The name of the signal that it waits for. */
  readonly signal?: string | undefined
  readonly due?: boolean
  /** The `seq` at which it ended, with a value or an error. */
  readonly ended?: number
  readonly value?: Json | undefined
  readonly error?: string | undefined
}

/** A call that the model made, and how far it has got. */
export interface Call {
  readonly block: CallBlock
  /** A `lost` call was started by a process or a handle that is gone. */
  readonly status: "waiting" | "running" | "lost" | "done"
  /** Its latest ask, and the answer to that. */
  readonly ask?: Ask | undefined
  readonly answer?: Answer | undefined
  /** Why it was answered so. */
  readonly reason?: string | undefined
  /** What its latest approval showed. */
  readonly shown?: Shown | undefined
  /** Why it is not running just now, though it has started. A death of the process then cannot be its doing. */
  readonly suspended?: Draft<"tool.suspended">["reason"] | undefined
  readonly checkpoints?: ReadonlyArray<Checkpoint>
  /** The `seq` at which it went to the background. */
  readonly since?: number
  /** The deaths of the process at which it was running. */
  readonly crashes?: number
  readonly result?: CallResult
  readonly waited?: boolean | undefined
}

/** What a person is asked to approve. */
type Shown = Pick<Draft<"ask.opened">, "text" | "converted">

/**
 * The latest steps, newest first, for `loop-guard.ts`. At index `n`, `streak` counts the steps in a row that
 * repeated the one `n + 1` back.
 */
export type Laps = ReadonlyArray<{ readonly step: ReadonlyArray<Call>; readonly streak: number }>

/** Why a turn ends. */
export interface Ending {
  readonly reason: EndReason
  readonly error?: string | undefined
}

/** Where the current step stands. `asking` means that a request to the model is under way. */
export type Phase =
  | { readonly kind: "ready" }
  | { readonly kind: "asking" }
  | { readonly kind: "summarizing"; readonly keep: number }
  | { readonly kind: "calling"; readonly calls: ReadonlyArray<Call> }
  | { readonly kind: "answered"; readonly stop: Stop; readonly problem?: string | undefined }
  | { readonly kind: "failed"; readonly failure: FailureKind; readonly error: string }
  | { readonly kind: "stopped"; readonly ending: Ending }

/** The running turn. */
export interface Turn {
  /** The `seq` of its first event. */
  readonly since: number
  readonly messages: ReadonlyArray<string>
  /** Its replies so far. */
  readonly steps: number
  /** Whether it has made a request. From then on its header is fixed. */
  readonly requested: boolean
  readonly text: string
  /** `text` was cut off, and the next reply goes on with it. */
  readonly continuing: boolean
  /** A request was refused, and none has been answered since. */
  readonly refused: boolean
  readonly output: JsonObject | undefined
  /** Nudges since the last call or message. */
  readonly nudges: number
  readonly laps: Laps
  /** The memory that ends with it, as `[space, key]`. */
  readonly memories: ReadonlyArray<readonly [string, string]>
}

/** All that is known of a session: the fold of its events. */
export interface State {
  readonly seq: number
  readonly parent: string | null
  readonly user: string | undefined
  readonly definition: string | null
  readonly params: Json
  readonly title: string

  readonly inbox: ReadonlyArray<Message>
  readonly inboxBytes: number
  /** In a root, the signals that no wait has taken, oldest first. */
  readonly signals: ReadonlyArray<Signal>
  readonly schedules: ReadonlyArray<Schedule>
  /** The wake time of each child that has one. */
  readonly childAlarms: ReadonlyArray<{ readonly child: string; readonly at: number }>
  readonly parked: boolean
  readonly cancelling: boolean

  readonly turns: number
  readonly turn: Turn | undefined
  readonly phase: Phase
  /** The calls that have left their step, and have no result yet. */
  readonly background: ReadonlyArray<Call>
  /** Replies in the session's life. */
  readonly steps: number
  /** Whether it has ever made a request. From then on new sections go to the transcript. */
  readonly requested: boolean

  readonly header: Header
  readonly policy: Policy
  readonly transcript: Transcript
  /** The projections that the model can still see. */
  readonly contexts: HashMap.HashMap<string, string>
  /** The window that an overflow error named. */
  readonly learnedWindow: number | undefined
  readonly compactionWanted: boolean
  /** Summaries asked for since the last reply, and whether one of them replaced the history. */
  readonly summaries: number
  readonly justCompacted: boolean

  readonly limits: Limits
  /** Since the last turn began, so that a background child counts against the turn that started it. */
  readonly spent: Usage
  readonly ownUsage: Usage
  readonly treeUsage: Usage

  /** The children that are open or were closed with work left, each with the call that it works for. */
  readonly children: HashMap.HashMap<string, string | null>
  /** The tools that the user approved for the session. */
  readonly grants: ReadonlyArray<string>
  readonly memory: HashMap.HashMap<string, HashMap.HashMap<string, Json>>
}

export const ready: Phase = { kind: "ready" }

export const isRefused = (phase: Phase): phase is Phase & { kind: "answered"; stop: "refusal" } =>
  phase.kind === "answered" && phase.stop === "refusal"

/** The state before the first event. */
export const initialState: State = {
  seq: 0,
  parent: null,
  user: undefined,
  definition: null,
  params: null,
  title: "",
  inbox: [],
  inboxBytes: 0,
  signals: [],
  schedules: [],
  childAlarms: [],
  parked: false,
  cancelling: false,
  turns: 0,
  turn: undefined,
  phase: ready,
  background: [],
  steps: 0,
  requested: false,
  header: { model: { provider: "", id: "", options: {}, discovered: {} }, system: "", sections: [], tools: [] },
  policy: BASE_POLICY,
  transcript: emptyTranscript,
  contexts: HashMap.empty(),
  learnedWindow: undefined,
  compactionWanted: false,
  summaries: 0,
  justCompacted: false,
  limits: {},
  spent: noUsage,
  ownUsage: noUsage,
  treeUsage: noUsage,
  children: HashMap.empty(),
  grants: [],
  memory: HashMap.empty(),
}

export const newTurn = (since: number): Turn => ({
  since,
  messages: [],
  steps: 0,
  requested: false,
  text: "",
  continuing: false,
  refused: false,
  output: undefined,
  nudges: 0,
  laps: [],
  memories: [],
})
