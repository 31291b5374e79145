import { spawnSync } from "node:child_process"
import { commandEnvironment, trustedPath } from "../environment.ts"
import { bubblewrap } from "./bubblewrap.ts"
import type { Policy } from "./rules.ts"
import { seatbelt } from "./seatbelt.ts"
import { seccompFilter } from "./seccomp.ts"
import { findLandlock } from "./sockets.ts"

/** Gives what goes before a program to hold it to a policy. */
export type Backend = (policy: Policy) => ReadonlyArray<string>

const TRIAL: Policy = { cwd: "/", rules: [], readOnly: true, temp: "/tmp", emptyFile: "", emptyDirectory: "" }
const TRIAL_MS = 10_000

const tried = new Map<string, Backend | string>()

/**
 * This machine's sandbox, or why it has none. Only running one tells: a container or a security module may forbid
 * what is installed. The trial blocks, once, because whether a call needs approval is decided synchronously.
 */
export const findBackend = (workspace: string): Backend | string => {
  const path = trustedPath(process.env, workspace)
  const found = tried.get(path) ?? tryOut(backendFor(path))
  tried.set(path, found)
  return found
}

const backendFor = (path: string): Backend | string => {
  if (process.platform === "darwin") return seatbelt

  const [sockets, noSockets] = [seccompFilter(process.arch, true), seccompFilter(process.arch, false)]
  if (process.platform !== "linux" || !sockets || !noSockets)
    return `none is known for ${process.platform} ${process.arch}`

  const linux = { trustedPath: path, filters: { sockets, noSockets }, landlock: findLandlock(path) }
  return (policy) => bubblewrap(policy, linux)
}

const tryOut = (backend: Backend | string): Backend | string => {
  if (typeof backend === "string") return backend

  const [program = "", ...args] = [...backend(TRIAL), "/bin/sh", "-c", ":"]
  const env = commandEnvironment(process.env)
  const { status, stderr, error } = spawnSync(program, args, { cwd: "/", env, encoding: "utf8", timeout: TRIAL_MS })
  if (status === 0) return backend
  return status === 127 ? "bubblewrap is not installed" : withRemedy(error?.message ?? stderr.trim())
}

const APPARMOR = /setting up uid map: Permission denied|RTM_NEW(ADDR|LINK): Operation not permitted/

/** Why bubblewrap failed, and what to do if it is how Ubuntu's AppArmor default makes it fail. */
export const withRemedy = (failure: string): string =>
  APPARMOR.test(failure)
    ? `${failure}. On Ubuntu 24.04 and later, AppArmor blocks bubblewrap until it has a profile. ` +
      "wakeline's docs/shell.md has one to install"
    : failure
