// Finds the command line in an ACP agent's description of a call.

import type { ToolCallUpdate } from "@agentclientprotocol/sdk"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { parse } from "unbash"
import { shellQuote } from "../text.ts"

/** A program or an assignment, where a label such as "Terminal" or "run: …" would have a capital or a colon. */
const BEGINS_AS_COMMAND = /^([a-z./~][\w./~+-]*(\s|$)|\w+=)/
const SHORTENED = /…|[^/]\.\.\.\s*$/

/** The command in a call's input, as a line for a shell. */
export const commandInInput = ({ rawInput }: ToolCallUpdate): string | undefined => {
  const command = Predicate.isRecord(rawInput) ? (rawInput.command ?? rawInput.cmd) : undefined
  if (!Array.isArray(command)) return (Predicate.isString(command) && command) || undefined
  return (command.length === 1 ? String(command[0]) : command.map(String).map(shellQuote).join(" ")) || undefined
}

/** What a call would run, if that can be read whole. Gemini CLI has it only in the title. */
export const commandOf = (call: ToolCallUpdate): string | undefined => {
  const command = commandInInput(call) ?? (call.kind === "execute" ? commandInTitle(call.title ?? "") : undefined)
  const cwd = Predicate.isRecord(call.rawInput) ? (call.rawInput.cwd ?? call.rawInput.workdir) : undefined
  return command && Predicate.isString(cwd) ? `cd ${shellQuote(cwd)}\n${command}` : command
}

const commandInTitle = (title: string): string | undefined => {
  const parses = Either.getOrElse(
    Either.try(() => !parse(title).errors?.length),
    () => false,
  )
  return parses && BEGINS_AS_COMMAND.test(title) && !SHORTENED.test(title) ? title : undefined
}
