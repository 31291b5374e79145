// Left to itself, @effect/cli takes a mistyped flag for the prompt, and the "yes" in `--continue yes` for the
// flag's value. So the words are sorted first, into an order that it can read in only one way.
import { levensteinDistance } from "@effect/cli/AutoCorrect"
import { defaultConfig } from "@effect/cli/CliConfig"
import * as Either from "effect/Either"
import type { DeclaredFlag } from "./declared.ts"

// Anything with a space in its name is prose, such as "- fix the build" or "--json is broken".
const FLAG = /^(--?[^\s=]+)(?:=(.*))?$/s
const HELP = ["--help", "-h"]
const SHORT: Readonly<Record<string, string>> = { "--continue": "-c", "--resume": "-r" }

/** " Did you mean …?" when a known word is close, and otherwise nothing. */
export const suggestion = (word: string, known: ReadonlyArray<string>): string => {
  const distance = (other: string): number => levensteinDistance(word.slice(0, 40), other, defaultConfig)
  const close = known.filter((other) => distance(other) <= 2 || (word.length > 3 && other.startsWith(word)))
  const [closest] = close.toSorted((a, b) => distance(a) - distance(b))
  return closest ? ` Did you mean ${closest}?` : ""
}

/**
 * Each flag with its value, then `--` and the operands. Of a flag that does not repeat, the last counts. Values are
 * quoted as JSON, so that none is trimmed or looks like a flag.
 */
export const sortWords = (
  words: ReadonlyArray<string>,
  flags: ReadonlyArray<DeclaredFlag>,
): Either.Either<ReadonlyArray<string> | "help", string> => {
  const names = flags.map(({ name }) => name)
  const values = new Map<string, ReadonlyArray<string>>()
  const operands: Array<string> = []
  const rest = [...words]

  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    if (HELP.includes(word)) return Either.right("help")

    const [, name, attached] = FLAG.exec(word) ?? []
    if (name === undefined) {
      operands.push(word)
      continue
    }

    const flag = flags.find((flag) => flag.name === name || SHORT[flag.name] === name)
    if (!flag) {
      const remedy = suggestion(name, names) || ' If it is meant as text, put "--" before it.'
      return Either.left(`There is no flag ${name}.${remedy}`)
    }
    if (!flag.placeholder && attached !== undefined) return Either.left(`${name} takes no value.`)

    const value = flag.placeholder ? (attached ?? rest.shift()) : "true"
    if (value === undefined || (attached === undefined && [...names, ...HELP, "--"].includes(value))) {
      return Either.left(`${name} needs a value: ${name} ${flag.placeholder}.`)
    }
    const earlier = flag.repeats ? (values.get(flag.name) ?? []) : []
    values.set(flag.name, [...earlier, flag.placeholder ? JSON.stringify(value) : value])
  }

  const pairs = [...values].flatMap(([name, given]) => given.flatMap((value) => [name, value]))
  return Either.right([...pairs, "--", ...operands, ...rest])
}

/** Whether one argument is a prompt. A single word in ASCII may be a mistyped command, and so is not. */
export const isProse = (argument: string): boolean => /\S/.test(argument) && /[^!-~]/.test(argument)
