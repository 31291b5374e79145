import type { CliApp } from "@effect/cli/CliApp"
import { defaultConfig } from "@effect/cli/CliConfig"
import * as Cli from "@effect/cli/Command"
import * as Descriptor from "@effect/cli/CommandDescriptor"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Simplify } from "effect/Types"
import { type Failure, usageError } from "../process/failure.ts"
import { print } from "../process/output.ts"
import { styleFor } from "../view/style.ts"
import { declaredFlags, paragraphs } from "./declared.ts"
import { commandHelp, type Manual, synopsis } from "./help.ts"
import { sortWords } from "./words.ts"

/** A command at work. Any error will do: the process turns it into a message and an exit code. */
export type Execution<R = never> = Effect.Effect<void, unknown, CliApp.Environment | R>

/** What the generator of a command's handler returns. */
export type Handling = Effect.fn.Return<void, unknown, CliApp.Environment | Scope.Scope>

/** The values of a command's flags and operands. */
export type Parsed<Parameters extends Cli.Command.Config> = Simplify<Cli.Command.ParseConfig<Parameters>>

/** A command of the program. */
export interface Command extends Manual {
  readonly execute: (words: ReadonlyArray<string>) => Execution
}

/** Defines a command. Its handler runs in a scope that closes before the process ends. */
export const command = <const Parameters extends Cli.Command.Config>(
  manual: Manual,
  parameters: Parameters,
  handler: (parsed: Parsed<Parameters>) => Execution<Scope.Scope>,
): Command => {
  const misuse = (problem: string): Failure =>
    usageError(`${problem}\nUsage: ${synopsis(manual)}\nSee "wakeline ${manual.name} --help".`)

  const execute = Effect.fnUntraced(function* (
    words: ReadonlyArray<string>,
  ): Effect.fn.Return<void, unknown, CliApp.Environment> {
    const flags = declaredFlags(parameters)
    const help = Effect.suspend(() => print(commandHelp(manual, flags, styleFor(process.stdout))))

    const sorted = yield* Effect.mapError(sortWords(words, flags), misuse)
    if (sorted === "help") return yield* help

    const parser = Cli.make(manual.name, parameters, handler)
    const directive = yield* Descriptor.parse(parser.descriptor, [manual.name, ...sorted], defaultConfig).pipe(
      Effect.mapError(({ error }) => misuse(paragraphs(error).join("\n"))),
    )
    if (directive._tag === "BuiltIn") return yield* help
    if (directive.leftover.length > 0) return yield* misuse(`"${directive.leftover[0]}" is one word too many.`)

    yield* Effect.scoped(parser.handler(directive.value))
  })
  return { ...manual, execute }
}
