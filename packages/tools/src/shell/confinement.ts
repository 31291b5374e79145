import type { Permissions } from "wakeline/effect"
import type { Backend } from "./sandbox/backend.ts"

/** How a command may run under an agent's permissions. */
export interface Confinement {
  /** The sandbox that holds it, if one does. */
  readonly backend?: Backend
  /** What the user must approve first. */
  readonly approval?: string
}

/** Why a command may not run, and what to do instead. */
export interface Refusal {
  readonly refusal: string
}

/** A command, and the model's reason if it asks to leave the sandbox. */
export interface Request {
  readonly command: string
  readonly cwd?: string
  readonly unconfined?: string
}

// The runtime grants a session's approval to the tool, and not to the command.
const SESSION = "An approval for the session covers every later unconfined command."

/** Decides how to run a command. `sandbox` gives the machine's sandbox or why it has none. It is asked at need. */
export const confine = (
  request: Request,
  permissions: Permissions,
  sandbox: () => Backend | string,
): Confinement | Refusal => {
  if (permissions === "full") return {}

  const reason = request.unconfined?.trim() ?? ""
  if (reason !== "") {
    return permissions === "read-only"
      ? { refusal: "This agent is read-only, so no command may run unconfined. Leave that argument out." }
      : { approval: approvalOf(request, `with the network and all your files, for ${JSON.stringify(reason)}`) }
  }

  const backend = sandbox()
  if (typeof backend !== "string") return { backend }
  if (permissions === "workspace") return { approval: approvalOf(request, `as there is no sandbox (${backend})`) }
  return {
    refusal:
      `This agent is read-only, and there is no sandbox to keep a command from writing (${backend}). ` +
      "Use read_file, grep and glob.",
  }
}

const approvalOf = ({ command, cwd }: Request, why: string): string =>
  `Run this command unconfined${cwd ? ` in ${JSON.stringify(cwd)}` : ""}, ${why}? ${SESSION}\n${command}`

const LEAVE = "run it again with unconfined set to the reason, and the user will be asked."

const DENIALS = [
  /read-only file system|operation not permitted|permission denied|resource busy|\b(EROFS|EPERM|EACCES|EBUSY)\b/i,
  /network is unreachable|name resolution|failure resolving/i,
  /(could not|couldn't|failed to|unable to) (resolve|connect)/i,
  /connection refused|fetch failed|\b(ENETUNREACH|ENOTFOUND|EAI_AGAIN|ECONNREFUSED)\b|^(bwrap|sandbox-exec): /im,
]

// A command that succeeds may be printing source code or a log, so only the system's own words for an error count.
const PLAIN_DENIALS = [
  /(: |\] )(read-only file system|operation not permitted|permission denied|(device or )?resource busy)/i,
  /(: |\] )(network is unreachable|could not resolve host|temporary failure (in name resolution|resolving))/i,
  /\b(getaddrinfo (EAI_AGAIN|ENOTFOUND)|connect ENETUNREACH)\b/,
]

/** What to tell the model if a sandboxed command's output reads as though the sandbox stopped some of its work. */
export const remedyFor = (output: string, permissions: Permissions, failed: boolean): string | undefined => {
  if (!(failed ? DENIALS : PLAIN_DENIALS).some((denial) => denial.test(output))) return undefined
  return permissions === "read-only"
    ? "This agent is read-only: its commands can neither write nor reach the network. Say what you need."
    : "The sandbox may be the cause: it reaches only the hosts that the user has allowed, hides credentials and the " +
        "host's Unix sockets, and writes only to the workspace and $TMPDIR, git's hooks and config excepted. " +
        `If the command needs more, ${LEAVE}`
}

/** What to tell the model of the hosts that the proxy refused. */
export const refusalOf = (hosts: ReadonlyArray<string>): string =>
  `The sandbox refused to connect to ${hosts.join(", ")}. The user can allow a host with --allow-net or allowHosts. ` +
  `If the command cannot do without, ${LEAVE}`
