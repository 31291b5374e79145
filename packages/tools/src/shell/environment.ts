import * as Path from "node:path"
import * as Arr from "effect/Array"
import { SECRET_NAME } from "../secrets.ts"
import { contains } from "../workspace.ts"

// A shorter key is a placeholder for a local server, such as "ollama", and may well be another variable's value.
const MIN_KEY_LENGTH = 16

/** Nobody is there to page through output, close an editor or type a password. */
const UNATTENDED = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  GH_PAGER: "cat",
  MANPAGER: "cat",
  EDITOR: "true",
  VISUAL: "true",
  GIT_EDITOR: "true",
  GIT_SEQUENCE_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
  TERM: "dumb",
  NO_COLOR: "1",
}

// A database's URL holds its password, and opens every session to whoever has it.
const isKey = ([name, value]: readonly [string, string | undefined]): boolean =>
  SECRET_NAME.test(name) || (name === "WAKELINE_DB" && value?.includes("://") === true)

/** The host's environment as commands get it: without its keys, under any name, and with nothing that waits. */
export const commandEnvironment = (host: NodeJS.ProcessEnv): NodeJS.ProcessEnv => {
  const [others, keys] = Arr.partition(Object.entries(host), isKey)
  const telling = keys.flatMap(([, value = ""]) => (value.length >= MIN_KEY_LENGTH ? [value] : []))
  const harmless = others.filter(([, value]) => !telling.some((key) => value?.includes(key)))
  return { ...Object.fromEntries(harmless), ...UNATTENDED }
}

/**
 * The PATH for what runs outside the sandbox on a command's behalf. It has nothing in the workspace, such as the
 * `node_modules/.bin` that `npx` adds, where a sandboxed command could leave a program of the same name.
 */
export const trustedPath = ({ PATH = "" }: NodeJS.ProcessEnv, workspace: string): string =>
  PATH.split(":")
    .filter((directory) => Path.isAbsolute(directory) && !contains(workspace, directory))
    .join(":") || "/usr/bin:/bin"
