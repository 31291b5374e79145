// Turns the words of a command line into values. Node's `parseArgs` would take "- fix the build" for short flags.
import * as Either from "effect/Either"
import * as Record from "effect/Record"
import { suggestion } from "./suggestion.ts"

interface Parameter<A> {
  /** The value for the words that were given to it, or what is wrong with them. */
  readonly read: (words: ReadonlyArray<string>) => Either.Either<A, string>
}

/** A parameter that is given by name. It reads one word for each time that it was given. */
export interface Flag<A = unknown> extends Parameter<A> {
  readonly type: "flag"
  /** With its dashes. */
  readonly name: string
  readonly short?: string | undefined
  /** What stands for its value in the help. A toggle has none. */
  readonly placeholder?: string
  readonly description: string
}

/** A parameter that is given by position. */
export interface Operand<A = unknown> extends Parameter<A> {
  readonly type: "operand"
  readonly maxWords: number
}

/** A command's flags and operands, in their order. */
export type Syntax = Readonly<Record<string, Flag | Operand>>

/** The values of a command's flags and operands. */
export type Parsed<S extends Syntax> = { [Key in keyof S]: S[Key] extends Parameter<infer A> ? A : never }

// Anything with a space in its name is prose, such as "- fix the build" or "--json is broken".
const FLAG = /^(--?[^\s=]+)(?:=(.*))?$/s
const HELP = ["--help", "-h"]

const isFlag = (parameter: Flag | Operand): parameter is Flag => parameter.type === "flag"

/** The flags of a syntax. */
export const flagsOf = (syntax: Syntax): ReadonlyArray<Flag> => Object.values(syntax).filter(isFlag)

/** Whether one argument is a prompt. A single word in ASCII may be a mistyped command, and so is not. */
export const isProse = (argument: string): boolean => /\S/.test(argument) && /[^!-~]/.test(argument)

interface Tokens {
  readonly values: ReadonlyMap<Flag, ReadonlyArray<string>>
  readonly operands: ReadonlyArray<string>
}

const tokenize = (flags: ReadonlyArray<Flag>, words: ReadonlyArray<string>): Either.Either<Tokens | "help", string> => {
  const names = flags.map(({ name }) => name)
  const values = new Map<Flag, ReadonlyArray<string>>()
  const operands: Array<string> = []
  const rest = [...words]

  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    if (HELP.includes(word)) return Either.right("help")

    const [, name, attached] = FLAG.exec(word) ?? []
    if (name === undefined) {
      operands.push(word)
      continue
    }

    const flag = flags.find((flag) => flag.name === name || flag.short === name)
    if (!flag) {
      const remedy = suggestion(name, names) || ' If it is meant as text, put "--" before it.'
      return Either.left(`There is no flag ${name}.${remedy}`)
    }
    if (!flag.placeholder && attached !== undefined) return Either.left(`${name} takes no value.`)

    const value = flag.placeholder ? (attached ?? rest.shift()) : ""
    if (value === undefined || (attached === undefined && [...names, ...HELP, "--"].includes(value))) {
      return Either.left(`${name} needs a value: ${name} ${flag.placeholder}.`)
    }
    values.set(flag, [...(values.get(flag) ?? []), value])
  }
  return Either.right({ values, operands: [...operands, ...rest] })
}

/** The values that the words give, or that they ask for help, or what is wrong with them. */
export const parse = <S extends Syntax>(
  syntax: S,
  words: ReadonlyArray<string>,
): Either.Either<Parsed<S> | "help", string> =>
  Either.gen(function* () {
    const tokens = yield* tokenize(flagsOf(syntax), words)
    if (tokens === "help") return tokens

    const flags = Record.filter(syntax, isFlag)
    const [problems, parsed] = Record.partitionMap(flags, (flag) => flag.read(tokens.values.get(flag) ?? []))
    if (!Record.isEmptyRecord(problems)) return yield* Either.left(Object.values(problems).join("\n"))

    const operands = [...tokens.operands]
    for (const [key, parameter] of Object.entries(syntax)) {
      if (parameter.type === "operand") parsed[key] = yield* parameter.read(operands.splice(0, parameter.maxWords))
    }
    if (operands.length > 0) return yield* Either.left(`"${operands[0]}" is one word too many.`)
    return parsed as Parsed<S>
  })
