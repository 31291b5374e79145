import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { Scope } from "effect/Scope"
import { usageError } from "../process/failure.ts"
import { print } from "../process/output.ts"
import { styleFor } from "../view/style.ts"
import { commandHelp, type Manual, synopsis } from "./help.ts"
import { flagsOf, type Parsed, parse, type Syntax } from "./parse.ts"

/** A command at work. Any error will do: the process turns it into a message and an exit code. */
export type CommandEffect<R = never> = Effect.Effect<void, unknown, FileSystem | R>

/** What the generator of a command's handler returns. */
export type HandlerReturn = Effect.fn.Return<void, unknown, FileSystem | Scope>

/** A command of the program. */
export interface Command extends Manual {
  readonly execute: (words: ReadonlyArray<string>) => CommandEffect
}

/** Defines a command. Its handler runs in a scope that closes before the process ends. */
export const command = <S extends Syntax>(
  manual: Manual,
  syntax: S,
  handler: (parsed: Parsed<S>) => CommandEffect<Scope>,
): Command => ({
  ...manual,
  execute: (words) =>
    Either.match(parse(syntax, words), {
      onLeft: (problem) => usageError(`${problem}\nUsage: ${synopsis(manual)}\nSee "wakeline ${manual.name} --help".`),
      onRight: (parsed) =>
        parsed === "help"
          ? print(commandHelp(manual, flagsOf(syntax), styleFor(process.stdout)))
          : Effect.scoped(Effect.suspend(() => handler(parsed))),
    }),
})
