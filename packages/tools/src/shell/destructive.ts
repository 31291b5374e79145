// A seat belt against slips, not a boundary: it judges only what a command plainly says.
import * as Path from "node:path"
import * as Either from "effect/Either"
import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from "unbash"
import { contains } from "../workspace.ts"

/** The directories that a command is judged against. It starts in `cwd`, or else in `workspace`. */
export interface Places {
  readonly workspace: string
  readonly home: string
  readonly cwd?: string | undefined
}

interface Shell extends Places {
  /** `undefined` after a `cd` to somewhere that only running it would tell. */
  cwd: string | undefined
}

/** Stands for a part of a word that only running the command would tell. */
const UNKNOWN = "\0"

const SYSTEM =
  /^\/(bin|boot|dev|etc|home|lib|lib64|opt|root|sbin|usr|usr\/(bin|lib)|var|Applications|Library|System|Users)$/
const DISK = /^\/dev\/((sd|hd|vd|xvd)[a-z]|(nvme|mmcblk|md|dm-|r?disk)\d|mapper\/|disk\/)/
const SHELLS = /^(ba|da|z|k)?sh$/

/** Programs that run the rest of their arguments, and which of their options take a value. */
const WRAPPERS = new Map([
  ["sudo", ["-u", "-g", "-C", "-h", "-p"]],
  ["doas", ["-u"]],
  ["env", ["-u"]],
  ["nice", ["-n"]],
  ["timeout", ["-s", "-k"]],
  ["command", []],
  ["exec", []],
  ["nohup", []],
  ["time", []],
])

/** The harm that a command would plainly do, in words that follow "would". `undefined` for any other command. */
export const destructionIn = (command: string, places: Places): string | undefined =>
  Either.getOrElse(
    Either.try(() => judge(parse(command), { ...places, cwd: places.cwd ?? places.workspace })),
    () => "run unchecked, as it is nested too deeply to read",
  )

const judge = (node: SyntaxNode, outer: Shell): string | undefined => {
  const shell = node.type === "Subshell" || node.type === "CommandExpansion" ? { ...outer } : outer
  let harm = judgeAlone(node, shell)
  forEachChild(node, (child) => {
    harm ??= judge(child, shell)
  })
  return harm
}

const judgeAlone = (node: SyntaxNode, shell: Shell): string | undefined => {
  switch (node.type) {
    case "Command":
      return judgeCall(wordsOf(node, shell), shell)
    case "Redirect":
      return node.operator.includes(">") && node.target ? overwrites([expand(node.target, shell)]) : undefined
    case "Function":
      return pipesIntoItself(node.body, node.name.value) ? "start processes without end" : undefined
    default:
      return undefined
  }
}

const judgeCall = ([program = "", ...args]: ReadonlyArray<string>, shell: Shell): string | undefined => {
  const name = Path.basename(program).replace(/^mkfs\..*/, "mkfs")
  const operands = args.filter((arg) => !arg.startsWith("-"))
  const has = (option: RegExp): boolean => args.some((arg) => option.test(arg))
  const toVital = (verb: string, paths: ReadonlyArray<string>): string | undefined => {
    const vital = paths.find((path) => isVital(path, shell))
    return vital && `${verb} everything in ${Path.resolve(shell.cwd ?? "/", vital.replace(/\*$/, ""))}`
  }

  if (has(/^--(help|version)$/) || (name === "command" && has(/^-[vV]$/))) return undefined
  if (WRAPPERS.has(name)) return judgeCall(unwrap(name, args), shell)
  if (SHELLS.test(name) && has(/^-[a-z]*c/)) {
    return judge(parse(args[args.findIndex((arg) => /^-[a-z]*c/.test(arg)) + 1] ?? ""), { ...shell })
  }

  switch (name) {
    case "cd":
    case "pushd":
    case "popd":
      shell.cwd = resolve(operands[0] ?? (name === "cd" && args.length === 0 ? shell.home : UNKNOWN), shell)
      return undefined
    case "eval":
      return judge(parse(args.join(" ")), shell)
    case "rm":
      return has(/^(-[a-zA-Z]*[rR]|--recursive$)/) ? toVital("delete", operands) : undefined
    case "find":
      return args.length === 2 && args[1] === "-delete" ? toVital("delete", operands) : undefined
    case "chmod":
    case "chown":
    case "chgrp": {
      const outside = operands.slice(1).filter((path) => resolve(path, shell) !== shell.workspace)
      return has(/^(-[a-zA-Z]*R|--recursive$)/) ? toVital("change who may use", outside) : undefined
    }
    case "dd":
      return overwrites(args.flatMap((arg) => (arg.startsWith("of=") ? [arg.slice(3)] : [])))
    case "mkfs":
    case "mke2fs":
    case "mkswap":
    case "wipefs":
    case "blkdiscard":
    case "shred":
    case "tee":
      return overwrites(operands)
    case "kill":
      return args.length > 1 && args.at(-1) === "-1" && args[0] !== "-0" ? "kill every process" : undefined
    case "shutdown":
    case "reboot":
    case "halt":
    case "poweroff":
      return program.startsWith(".") ? undefined : "stop the machine"
    case "systemctl":
      return /^(reboot|halt|poweroff)$/.test(operands[0] ?? "") ? "stop the machine" : undefined
    default:
      return undefined
  }
}

/** The command that a wrapper such as `sudo` runs. */
const unwrap = (wrapper: string, args: ReadonlyArray<string>): ReadonlyArray<string> => {
  const isValue = (index: number): boolean => WRAPPERS.get(wrapper)?.includes(args[index - 1] ?? "") === true
  const start = args.findIndex((arg, index) => !/^(-|\w+=|\d)/.test(arg) && !isValue(index))
  return start === -1 ? [] : args.slice(start)
}

/** The system, the home directory, the workspace and what holds them. Emptying the workspace with `*` may be meant. */
const isVital = (path: string, shell: Shell): boolean => {
  const target = resolve(path, shell)
  if (target === undefined) return false

  const isContents = Path.basename(target) === "*"
  const directory = isContents ? Path.dirname(target) : target
  if (SYSTEM.test(directory) || contains(directory, shell.home)) return true
  return contains(directory, shell.workspace) && !(isContents && directory === shell.workspace)
}

const overwrites = (paths: ReadonlyArray<string>): string | undefined => {
  const disk = paths.find((path) => DISK.test(path))
  return disk && `overwrite the disk ${disk}`
}

const pipesIntoItself = (node: SyntaxNode, name: string): boolean => {
  const isCall = (part: SyntaxNode): boolean => part.type === "Command" && part.name?.value === name && !part.args[0]
  let found = node.type === "Pipeline" && node.commands.filter(isCall).length > 1
  forEachChild(node, (child) => {
    found ||= pipesIntoItself(child, name)
  })
  return found
}

const resolve = (path: string, { cwd }: Shell): string | undefined => {
  if (path === "" || path.includes(UNKNOWN)) return undefined
  return Path.isAbsolute(path) ? Path.resolve(path) : cwd && Path.resolve(cwd, path)
}

const wordsOf = ({ name, args }: Command, shell: Shell): ReadonlyArray<string> =>
  [...(name ? [name] : []), ...args].map((word) => (word.type === "Word" ? expand(word, shell) : word.text))

const expand = (word: Word, shell: Shell): string => {
  const value = word.parts?.map((part) => expandPart(part, shell)).join("") ?? word.value
  return /^~(\/|$)/.test(word.text) ? shell.home + value.slice(1) : value
}

const expandPart = (part: WordPart, shell: Shell): string => {
  if (part.type === "DoubleQuoted") return part.parts.map((inner) => expandPart(inner, shell)).join("")
  if (/^\$(HOME|\{HOME(:?\?.*)?\})$/.test(part.text)) return shell.home
  if (/^\$(PWD|\{PWD\}|\(pwd\))$/.test(part.text)) return shell.cwd ?? UNKNOWN
  return "value" in part ? part.value : UNKNOWN
}
