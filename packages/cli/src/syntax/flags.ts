// The kinds of flags and operands that commands declare. A flag that is not given is `undefined`.
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { parseTime } from "wakeline/port"
import type { Flag, Operand } from "./parse.ts"

/** How to read a value, and what to call the ones that can be read. */
export interface Kind<A> {
  readonly expects: string
  readonly read: (text: string) => A | undefined
}

const positive = (pattern: RegExp, text: string): number | undefined =>
  pattern.test(text) && Number(text) > 0 && Number(text) <= Number.MAX_SAFE_INTEGER ? Number(text) : undefined

/** Any text, even none. */
export const anyText: Kind<string> = { expects: "any text", read: (text) => text }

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

const readOne = <A>(name: string, kind: Kind<A>, word: string): Either.Either<A, string> => {
  const value = kind.read(word)
  return value === undefined ? Either.left(`${name} takes ${kind.expects}, not "${word}".`) : Either.right(value)
}

const readAll = <A>(name: string, kind: Kind<A>, words: ReadonlyArray<string>): Either.Either<Array<A>, string> =>
  Either.all(words.map((word) => readOne(name, kind, word)))

/** `--name VALUE` any number of times, where `spelling` is "name VALUE". */
export const repeatedFlag = <A>(spelling: string, kind: Kind<A>, description: string): Flag<Array<A>> => {
  const [name, placeholder = "VALUE"] = spelling.split(" ")
  return { type: "flag", name: `--${name}`, placeholder, description, read: (all) => readAll(`--${name}`, kind, all) }
}

/** `--name VALUE`. If it is given twice, the last counts. */
export const flag = <A>(spelling: string, kind: Kind<A>, description: string): Flag<A | undefined> => {
  const repeated = repeatedFlag(spelling, kind, description)
  return { ...repeated, read: (all) => Either.map(repeated.read(all.slice(-1)), ([last]) => last) }
}

/** `--name`, with no value. */
export const toggle = (name: string, description: string, short?: string): Flag<boolean> => ({
  type: "flag",
  name: `--${name}`,
  short,
  description: short ? `${description} (also: ${short})` : description,
  read: (all) => Either.right(all.length > 0),
})

/** A required word that is no flag. */
export const operand = <A>(name: string, kind: Kind<A>): Operand<A> => ({
  type: "operand",
  maxWords: 1,
  read: ([word]) => (word === undefined ? Either.left(`Missing argument <${name}>`) : readOne(name, kind, word)),
})

/** All the remaining words that are no flags. */
export const operands = <A>(name: string, kind: Kind<A>): Operand<Array<A>> => ({
  type: "operand",
  maxWords: Infinity,
  read: (words) => readAll(name, kind, words),
})
