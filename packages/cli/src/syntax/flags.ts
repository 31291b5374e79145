// The kinds of flags and operands that commands declare. A flag that is not given is `undefined`.
import * as Args from "@effect/cli/Args"
import * as HelpDoc from "@effect/cli/HelpDoc"
import * as Options from "@effect/cli/Options"
import * as ValidationError from "@effect/cli/ValidationError"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { parseTime } from "wakeline/port"

/** How to read a value, and what to call the ones that can be read. */
export interface Kind<A> {
  readonly expects: string
  readonly read: (text: string) => A | undefined
}

const positive = (pattern: RegExp, text: string): number | undefined =>
  pattern.test(text) && Number(text) > 0 && Number(text) <= Number.MAX_SAFE_INTEGER ? Number(text) : undefined

/** Any text that is not blank. */
export const text: Kind<string> = { expects: "some text", read: (text) => (/\S/.test(text) ? text : undefined) }

/** 1, 2, 3 and so on. */
export const count: Kind<number> = { expects: "a whole number above 0", read: (text) => positive(/^\d+$/, text) }

/** 0, 1, 2 and so on. */
export const whole: Kind<number> = { expects: "a whole number", read: (text) => (text === "0" ? 0 : count.read(text)) }

/** A positive decimal number. */
export const amount: Kind<number> = { expects: "a number above 0", read: (text) => positive(/^\d*\.?\d+$/, text) }

const UNIT_MS: Readonly<Record<string, number>> = { s: 1e3, m: 60e3, h: 3600e3, d: 86_400e3, w: 604_800e3 }

/** A span of time such as `30d`, in milliseconds. */
export const age: Kind<number> = {
  expects: "a number and a unit (s, m, h, d or w), such as 30d",
  read: (text) => {
    const [, number, unit = ""] = /^(\d*\.?\d+) ?([a-z])$/.exec(text.toLowerCase()) ?? []
    const ms = UNIT_MS[unit]
    return ms && Math.round(Number(number) * ms)
  },
}

/** A moment, as a span from now or as a date, in milliseconds since 1970. */
export const moment: Kind<number> = {
  expects: 'a span such as 2h, or a date such as "2030-01-31 09:00" or 2030-01-31T08:00Z',
  read: (text) => {
    const span = age.read(text)
    return span === undefined ? parseTime(text, { allowLocal: true }) : Date.now() + span
  },
}

/** Any JSON value. */
export const json: Kind<unknown> = {
  expects: `JSON, such as '{"ok":true}' or '"some text"'`,
  read: (text) => Option.getOrUndefined(Option.liftThrowable(JSON.parse)(text.trim())),
}

/** One of a few words, in any letter case. */
export const oneOf = <const A extends string>(choices: ReadonlyArray<A>): Kind<A> => ({
  expects: choices.length === 1 ? `${choices[0]}` : `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`,
  read: (text) => choices.find((choice) => choice === text.toLowerCase()),
})

const read = <A>(what: string, kind: Kind<A>, text: string): Effect.Effect<A, HelpDoc.HelpDoc> => {
  const value = kind.read(text)
  return value === undefined
    ? Effect.fail(HelpDoc.p(`${what} takes ${kind.expects}, not "${text}".`))
    : Effect.succeed(value)
}

interface Valued<A> {
  readonly option: Options.Options<string>
  readonly decode: (quoted: string) => Effect.Effect<A, ValidationError.ValidationError>
}

const valued = <A>(spelling: string, kind: Kind<A>, description: string): Valued<A> => {
  const [name = spelling, placeholder = "VALUE"] = spelling.split(" ")
  return {
    option: Options.text(name).pipe(Options.withPseudoName(placeholder), Options.withDescription(description)),
    // `sortWords` has quoted the value.
    decode: (quoted) => Effect.mapError(read(`--${name}`, kind, JSON.parse(quoted)), ValidationError.invalidValue),
  }
}

/** `--name VALUE`, where `spelling` is "name VALUE". */
export const flag = <A>(spelling: string, kind: Kind<A>, description: string): Options.Options<A | undefined> => {
  const { option, decode } = valued(spelling, kind, description)
  return Options.withDefault(Options.mapEffect(option, decode), undefined)
}

/** A flag that may be given any number of times. */
export const repeatedFlag = <A>(spelling: string, kind: Kind<A>, description: string): Options.Options<Array<A>> => {
  const { option, decode } = valued(spelling, kind, description)
  return Options.mapEffect(Options.repeated(option), (values) => Effect.forEach(values, decode))
}

/** `--name`, with no value. */
export const toggle = (name: string, description: string): Options.Options<boolean> =>
  Options.withDescription(Options.boolean(name), description)

/** A required word that is no flag. */
export const operand = <A>(name: string, kind: Kind<A>): Args.Args<A> =>
  Args.mapEffect(Args.text({ name }), (text) => read(name, kind, text))

/** Any number of words that are no flags. */
export const operands = <A>(name: string, kind: Kind<A>): Args.Args<Array<A>> =>
  Args.mapEffect(Args.repeated(Args.text({ name })), (words) => Effect.forEach(words, (word) => read(name, kind, word)))

/** All the remaining words, as one text. */
export const phrase = (name: string): Args.Args<string> =>
  Args.map(Args.repeated(Args.text({ name })), (words) => words.join(" "))
