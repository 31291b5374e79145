import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Callable, checked, refuseUnknown, Unchecked } from "../check.ts"
import { notEffect4 } from "../effect4.ts"
import { InvalidInput } from "../errors.ts"
import { checkSize, DURABLE_LIMITS, MAX_SETTING_BYTES } from "../limits.ts"
import type { Block, Content, Json, JsonObject } from "../log/content.ts"
import type { ToolSpec } from "../log/records.ts"
import type { Agent } from "./agent.ts"
import { compile, type Infer, type InputSchema, type Validator } from "./schema.ts"

/** Calls another of the agent's tools. It fails only if the call could not be made or logged. */
export type CallTool = (name: string, input?: JsonObject) => Effect.Effect<InnerResult, unknown>

export interface InnerResult {
  readonly content: ReadonlyArray<Block>
  readonly isError: boolean
}

export interface StepInfo {
  /** The same each time that this step runs, so it serves as an idempotency key. */
  readonly key: string
}

export interface WaitOptions {
  readonly timeoutMs?: number | undefined
  /** The name of the signal, if it is not the wait's own. */
  readonly signal?: string | undefined
}

/** What a `durable` tool can do. Each use needs a name of its own in the call, by which a later run finds it. */
export interface Durable {
  /** Runs until it has finished once. Its value, as JSON, or the words of its failure are logged and given to each run. */
  readonly step: <A>(name: string, run: (step: StepInfo) => Effect.Effect<A, unknown>) => Effect.Effect<A, unknown>
  /** The time counts from the first run that got here. */
  readonly sleep: (name: string, ms: number) => Effect.Effect<void, unknown>
  /** Takes the oldest signal of that name and gives its value, or `undefined` after the time-out. */
  readonly waitFor: <A = Json>(name: string, options?: WaitOptions) => Effect.Effect<A | undefined, unknown>
  /** @internal Whether the call is being stopped only to wait outside of memory. */
  readonly isUnloaded?: (() => boolean) | undefined
}

/** What a tool gets beside its input. */
export interface ToolCall<A = Agent> extends Durable {
  /** Unique in the session, and the same after a restart. */
  readonly callId: string
  /** The agent that made the call, which may be a child of the one that registered the tool. */
  readonly agent: A
  /** Shows listeners more live output. It is not logged. */
  readonly progress: (text: string) => void
  /** What the user said to the tool's `question`. */
  readonly answer: string | undefined
  /** Asks the user while the call runs, and waits. Gives nothing where nobody can be asked, as in a child. */
  readonly ask: (question: Question) => Effect.Effect<string | undefined, unknown>
  /** The call passes the same checks and hooks as the model's, and is logged. One that needs an ask is refused. */
  readonly callTool: CallTool
  /** @internal For a tool with `proxy`: whether this agent may use one of the tools that it stands for. */
  readonly mayReach?: ((name: string) => boolean) | undefined
}

export interface ToolResult {
  readonly content: Content
  /** Any JSON. It is logged for interfaces and hidden from the model. */
  readonly details?: unknown
  readonly isError?: boolean | undefined
  /** Cuts this result sooner than the agent's `maxOutputChars`. */
  readonly maxChars?: number | undefined
  /** The call spent its time waiting for something, so making it again is not taken for a loop. */
  readonly waited?: boolean | undefined
}

/** An object that has no `content` is given to the model as JSON. */
export type ToolOutput = Content | ToolResult | (object & { readonly content?: never; readonly then?: never })

export interface Question {
  readonly text: string
  readonly options?: ReadonlyArray<string> | undefined
}

/** What a tool is, apart from how it runs. */
export interface ToolTraits<S extends InputSchema, A> {
  readonly name: string
  readonly description: string
  /** A Standard Schema, an Effect Schema or plain JSON Schema, of an object. */
  readonly input: S
  /** What the model is shown of a Standard Schema that cannot give its own JSON Schema. */
  readonly jsonSchema?: JsonObject | undefined
  /** May overlap with neighbouring concurrent calls. */
  readonly concurrent?: boolean | undefined
  /** May run again when a kill left its outcome unknown. */
  readonly idempotent?: boolean | undefined
  /** `false` spares the call its checkpoints: it changes no file, except through the calls that it makes. */
  readonly writes?: boolean | undefined
  /** May use `step`, `sleep` and `waitFor`. It runs again from the top after a restart or an unload. */
  readonly durable?: boolean | undefined
  /** The model is answered at once and the conversation goes on. The result comes as a message. */
  readonly background?: boolean | undefined
  /** The time that a durable call spends waiting does not count. */
  readonly timeoutMs?: number | undefined
  /** An approval that nobody has given by then is denied. */
  readonly approvalTimeoutMs?: number | undefined
  /** Whether a call waits for approval. A string says what the user is approving. */
  readonly approval?: boolean | ((input: Infer<S>, agent: A) => boolean | string) | undefined
  /** A question that the user answers before the call runs. */
  readonly question?: ((input: Infer<S>) => Question) | undefined
  /** The deepest agent that is offered the tool. A root has depth 0. */
  readonly maxDepth?: number | undefined
}

export interface ToolDefinition<S extends InputSchema> extends ToolTraits<S, Agent> {
  /** A failure or a defect becomes an error result with its message. */
  readonly run: (input: Infer<S>, call: ToolCall) => Effect.Effect<ToolOutput, unknown>
}

/** A call whose arguments have passed the tool's schema. */
export interface BoundCall {
  /** The model's arguments with its slips of type corrected, so that a hook judges `"true"` as the tool takes it. */
  readonly json: JsonObject
  /** What the tool will be given, with the schema's defaults and transforms. */
  readonly input: unknown
  readonly approval: (agent: Agent) => boolean | string
  readonly question: () => Question | undefined
  readonly run: (call: ToolCall) => Effect.Effect<ToolOutput, unknown>
}

/** @internal How hooks and a child's `inherit` see through a tool to those behind it. */
export interface ToolProxy {
  /** The tools behind it. A child that may inherit any of them inherits the proxy. */
  readonly names: () => ReadonlyArray<string>
  /** The call that these arguments are passed on as, which is judged in place of the proxy's own. */
  readonly target?: (input: JsonObject) => { readonly name: string; readonly input: JsonObject }
}

/** A tool, ready to register with any agent. */
export interface Tool extends ToolSpec {
  readonly writes?: boolean | undefined
  readonly durable?: boolean | undefined
  readonly background?: boolean | undefined
  readonly timeoutMs: number | undefined
  readonly approvalTimeoutMs?: number | undefined
  readonly maxDepth: number
  /** @internal For a tool through which the model reaches tools that are not registered. */
  readonly proxy?: ToolProxy | undefined
  /** @internal In a dry run, it only repeats a logged tool. Whether a call of it needs approval is unknown. */
  readonly isPlaceholder?: boolean | undefined
  /** @internal Whether the need for approval depends on the machine, such as on its sandbox. Replay skips such calls. */
  readonly asksByCircumstance?: ((input: JsonObject, agent: Agent) => boolean) | undefined
  /** Checks a call's arguments, and fails with what is wrong with them. */
  readonly bind: (input: JsonObject) => Effect.Effect<BoundCall, string>
}

// The strictest rules among the providers, so that a session can move between them.
const TOOL_NAME = /^[a-zA-Z0-9_-]{1,64}$/
const ARGUMENT_NAME = /^[a-zA-Z0-9_.-]{1,64}$/

const Definition = Schema.Struct({
  name: Unchecked,
  description: Unchecked,
  input: Unchecked,
  jsonSchema: Unchecked,
  run: Callable,
  concurrent: Schema.optional(Schema.Boolean),
  idempotent: Schema.optional(Schema.Boolean),
  writes: Schema.optional(Schema.Boolean),
  durable: Schema.optional(Schema.Boolean),
  background: Schema.optional(Schema.Boolean),
  timeoutMs: Schema.optional(Schema.Positive),
  approval: Unchecked,
  approvalTimeoutMs: Schema.optional(Schema.Positive.pipe(Schema.lessThanOrEqualTo(DURABLE_LIMITS.longestMs))),
  question: Unchecked,
  maxDepth: Unchecked,
} satisfies Record<keyof ToolDefinition<InputSchema>, unknown>)

const Asked = Schema.Struct({ text: Schema.String, options: Schema.optional(Schema.Array(Schema.String)) })

/** Throws `InvalidInput` if it does not have the shape of a question. */
export const checkQuestion = (question: Question): Question => checked(Asked, question, "question")

/** Only `false` spares a call its approval. */
const toApproval = (verdict: unknown): boolean | string => (typeof verdict === "string" ? verdict : verdict !== false)

/** Defines a tool. Throws `InvalidInput` for a name or a schema that a provider would refuse. */
export const tool = <const S extends InputSchema>(definition: ToolDefinition<S>): Tool => {
  const { name, description, approval = false, question, run } = definition
  if (typeof name !== "string" || !TOOL_NAME.test(name)) {
    throw new InvalidInput({ message: `The tool name "${name}" must be 1 to 64 letters, digits, "_" or "-".` })
  }
  checked(Definition, definition, `tool "${name}"`)
  refuseUnknown(definition, Definition, "a tool")
  checkSize(Buffer.byteLength(String(description)), MAX_SETTING_BYTES, `The description of "${name}"`, "Shorten it.")
  const validator: Validator<Infer<S>> = compile(definition.input, `The input of "${name}"`, definition.jsonSchema)

  return {
    name,
    description: String(description ?? "").toWellFormed(),
    schema: asArguments(name, validator.jsonSchema),
    concurrent: definition.concurrent ?? false,
    idempotent: definition.durable === true || (definition.idempotent ?? false),
    writes: definition.writes,
    durable: definition.durable,
    background: definition.background,
    approvalTimeoutMs: definition.approvalTimeoutMs,
    timeoutMs: definition.timeoutMs,
    maxDepth: definition.maxDepth ?? Number.POSITIVE_INFINITY,
    bind: (raw) =>
      Effect.map(validator.validateArguments(raw), ({ json, input }) => ({
        json,
        input,
        approval: (agent) => toApproval(typeof approval === "function" ? approval(input, agent) : approval),
        question: () => {
          const asked = question?.(input)
          return asked === undefined ? asked : checkQuestion(asked)
        },
        run: (call) => notEffect4(run(input, call)),
      })),
  }
}

const asArguments = (name: string, schema: JsonObject): JsonObject => {
  if ((schema.type ?? "object") !== "object" || schema.anyOf || schema.oneOf || schema.allOf) {
    throw new InvalidInput({
      message: `The input of "${name}" must be one object at the top. Put a union or another type in a property.`,
    })
  }
  const odd = Object.keys(schema.properties ?? {}).find((key) => !ARGUMENT_NAME.test(key))
  if (odd !== undefined) {
    throw new InvalidInput({
      message: `The argument "${odd}" of "${name}" must be named with 1 to 64 letters, digits, "_", "." or "-".`,
    })
  }
  return { type: "object", ...schema }
}
