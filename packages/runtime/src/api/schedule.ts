// From the arguments of `schedule` to a schedule. Nothing is logged before these checks.
import * as Cron from "effect/Cron"
import * as DateTime from "effect/DateTime"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { checked, checkId, Name, refuseUnknown, Unchecked } from "../check.ts"
import { InvalidInput } from "../errors.ts"
import { checkSize, MAX_SETTING_BYTES } from "../limits.ts"
import type { Schedule } from "../log/records.ts"
import { nextOccurrence } from "../session/schedules.ts"
import type { ScheduleOptions } from "./agent.ts"
import { checkContent } from "./message.ts"

const Options = Schema.Struct({ key: Unchecked, cron: Name, timeZone: Schema.optional(Name), content: Unchecked })

const CRON_FORM = 'Give five fields, or six with seconds first, such as "0 9 * * MON".'

/** The schedule, with its first occurrence after `now`. Throws `InvalidInput`. */
export const checkSchedule = (options: ScheduleOptions, now: number): Schedule => {
  const { cron: typed, timeZone = "UTC" } = checked(Options, options, "schedule")
  refuseUnknown(options, Options, "a schedule")
  const key = checkId(options.key, "schedule's key")
  const blocks = checkContent(options.content)
  const content = typeof options.content === "string" ? options.content : blocks
  checkSize(Buffer.byteLength(JSON.stringify(content)), MAX_SETTING_BYTES, "The schedule's content", "Shorten it.")

  if (Option.isNone(DateTime.zoneFromString(timeZone))) {
    throw new InvalidInput({ message: `"${timeZone}" is not a time zone. Use a name such as "Europe/Berlin".` })
  }
  const cron = typed.trim().split(/\s+/).join(" ")
  const refuse = (why: string): InvalidInput =>
    new InvalidInput({ message: `Cannot use the cron expression "${cron}": ${why}. ${CRON_FORM}` })
  Either.getOrThrowWith(Cron.parse(cron), ({ message }) => refuse(message))
  const next = Either.getOrThrowWith(
    Either.try(() => nextOccurrence({ cron, timeZone }, now)),
    () => refuse("It never occurs"),
  )
  return { key, cron, timeZone, content, next }
}
