import * as Cron from "effect/Cron"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import {
  type Agent,
  extension,
  type PortableExtension,
  type ToolCall,
  textOf,
  tool,
  type WakelineError,
} from "wakeline/effect"
import { checked, checking, checkSchedule, parseTime, refuseUnknown, toBlocks } from "wakeline/port"
import * as Argument from "./arguments.ts"
import { ToolError } from "./tool-error.ts"

/** How much `scheduleTool` lets the model plan. */
export interface ScheduleToolOptions {
  /** The most timers and schedules that the model may have at once. 20 by default. */
  readonly max?: number | undefined
  /** The shortest delay, and the shortest gap between a schedule's occurrences. A minute by default. */
  readonly minIntervalMs?: number | undefined
  /** The time zone of the model's cron expressions. UTC by default. */
  readonly timeZone?: string | undefined
}

const Settings = Schema.Struct({
  max: Schema.optionalWith(Schema.NonNegativeInt, { default: () => 20 }),
  minIntervalMs: Schema.optionalWith(Schema.NonNegativeInt, { default: () => 60_000 }),
  timeZone: Schema.optionalWith(Schema.String, { default: () => "UTC" }),
})
type Settings = typeof Settings.Type

const Input = Argument.all({
  action: Schema.Literal("set", "list", "remove").annotations({ description: "What to do" }),
  key: Argument.optional(
    Schema.String.pipe(Schema.maxLength(100, { description: "Its name. Setting the same key again replaces it" })),
  ),
  text: Argument.optional(
    Schema.String.pipe(Schema.maxLength(10_000, { description: "The message that you will get" })),
  ),
  delay_ms: Argument.optional(Argument.count("Once, after this many milliseconds")),
  at: Argument.optional(Argument.text("Once, at this ISO 8601 time with an offset, such as 2030-01-31T09:00:00Z")),
  cron: Argument.optional(Argument.text('Repeatedly, by five cron fields, such as "0 9 * * MON"')),
})
type Input = typeof Input.Type

type Acting<A> = Effect.fn.Return<A, ToolError | WakelineError>

/** Marks the model's own schedules and timers, so that it can neither see nor change the host's. */
const PREFIX = "model:"
const SENDER = { kind: "extension", name: "schedule" } as const

/** How many occurrences are looked at for the shortest gap. */
const SAMPLED = 100

/** A timer or a schedule of the model's. `id` is a timer's message. */
interface Plan {
  readonly key: string
  readonly id?: string
  readonly when: string
  readonly text: string
  readonly remove: Effect.Effect<unknown, WakelineError>
}

const iso = (time: number): string => new Date(time).toISOString()

/** A message's id is never used twice, so a timer's has the call in it as well as the key. */
const timerId = (key: string, callId: string): string => PREFIX + JSON.stringify([key, callId])
const TimerId = Schema.parseJson(Schema.Tuple(Schema.String, Schema.String))

const plansOf = Effect.fnUntraced(function* (agent: Agent): Acting<ReadonlyArray<Plan>> {
  const timers = (yield* agent.pending()).flatMap(({ id, at, content }) => {
    const named = Schema.decodeOption(TimerId)(id.slice(PREFIX.length))
    if (at === undefined || !id.startsWith(PREFIX) || named._tag === "None") return []
    return [{ key: named.value[0], id, when: `at ${iso(at)}`, text: textOf(content), remove: agent.withdraw(id) }]
  })
  const schedules = (yield* agent.schedules())
    .filter(({ key }) => key.startsWith(PREFIX))
    .map(({ key, cron, next, content }) => ({
      key: key.slice(PREFIX.length),
      when: `on "${cron}", next at ${iso(next)}`,
      text: textOf(toBlocks(content)),
      remove: agent.unschedule(key),
    }))
  return [...timers, ...schedules]
})

const shortestGap = (cron: string, timeZone: string, first: number): number => {
  const parsed = Cron.unsafeParse(cron, timeZone)
  let [last, shortest] = [first, Infinity]
  for (let seen = 0; seen < SAMPLED; seen++) {
    const next = Cron.next(parsed, last).getTime()
    ;[last, shortest] = [next, Math.min(shortest, next - last)]
  }
  return shortest
}

const set = Effect.fnUntraced(function* (
  { key = "", text = "", delay_ms, at, cron }: Input,
  { agent, callId }: ToolCall,
  { max, minIntervalMs, timeZone }: Settings,
): Acting<string> {
  const refuse = (why: string): ToolError => new ToolError(`Nothing was set. ${why}`)
  if (key.trim() === "" || text.trim() === "") return yield* refuse("Give both key and text.")
  if ([delay_ms, at, cron].filter((given) => given !== undefined).length !== 1) {
    return yield* refuse("Give exactly one of delay_ms, at and cron.")
  }
  const plans = yield* plansOf(agent)
  const old = plans.filter((plan) => plan.key === key)
  if (plans.length - old.length >= max) return yield* refuse(`You may have ${max} at once. Remove one first.`)

  // The new one is stored before the old one goes, so that a refusal loses nothing.
  const now = agent.ctx.now()
  if (cron !== undefined) {
    const options = { key: PREFIX + key, cron, timeZone, content: text }
    const gap = yield* checking(() => shortestGap(cron, timeZone, checkSchedule(options, now).next))
    if (gap < minIntervalMs) return yield* refuse(`Occurrences must be at least ${minIntervalMs} ms apart.`)

    const { next } = yield* agent.schedule(options)
    for (const { id, remove } of old) if (id !== undefined) yield* remove
    return `Set "${key}". It occurs next at ${iso(next)}.`
  }

  const time = at === undefined ? now + (delay_ms ?? 0) : parseTime(at)
  if (time === undefined) return yield* refuse(`"${at}" is not a time with an offset, such as ${iso(now)}.`)
  if (time - now < minIntervalMs) {
    return yield* refuse(`It is now ${iso(now)}, and the time must be at least ${minIntervalMs} ms later.`)
  }
  const own = timerId(key, callId)
  yield* agent.followup(text, { id: own, at: time, sender: SENDER })
  for (const { id, remove } of old) if (id !== own) yield* remove
  return `Set "${key}" for ${iso(time)}.`
})

const list = Effect.fnUntraced(function* (agent: Agent): Acting<string> {
  const lines = (yield* plansOf(agent)).map(({ key, when, text }) => `- ${key} ${when}: ${JSON.stringify(text)}`)
  return [`It is now ${iso(agent.ctx.now())}.`, ...(lines.length > 0 ? lines : ["Nothing is set."])].join("\n")
})

const remove = Effect.fnUntraced(function* (agent: Agent, key: string | undefined): Acting<string> {
  const found = (yield* plansOf(agent)).filter((plan) => plan.key === key)
  if (found.length === 0) return yield* new ToolError("Nothing is set under that key. Use list to see the keys.")
  for (const plan of found) yield* plan.remove
  return `Removed "${key}".`
})

/** An extension that offers `schedule`, with which a root agent sends itself a message later, once or repeatedly. */
export const scheduleTool = (options: ScheduleToolOptions = {}): PortableExtension => {
  refuseUnknown(options, "max minIntervalMs timeZone", "scheduleTool")
  const settings = checked(Settings, options, "options of scheduleTool")
  // For its check of the time zone, so that the host's mistake is not left for the model to find.
  checkSchedule({ key: "check", cron: "* * * * *", timeZone: settings.timeZone, content: "check" }, 0)

  const schedule = tool({
    name: "schedule",
    description:
      "Send yourself a message later, once or repeatedly. It starts a new turn, so end this one and do not wait. " +
      `Cron is in ${settings.timeZone}. The action list also tells the current time.`,
    input: Input,
    idempotent: true,
    writes: false,
    maxDepth: 0,
    run: (input, call) => {
      if (input.action === "set") return set(input, call, settings)
      return input.action === "list" ? list(call.agent) : remove(call.agent, input.key)
    },
  })
  return extension((ctx) => ctx.tool(schedule))
}
