import * as Path from "node:path"
import { contains } from "../../workspace.ts"
import { BRIDGE_PORT, bridgeTo } from "./bridge.ts"
import { normalizeRules, type Policy, type Rule } from "./rules.ts"
import { hostSockets } from "./sockets.ts"
import { proxyVariables } from "./variables.ts"

/** What this machine offers a sandbox. */
export interface Linux {
  readonly trustedPath: string
  /** A read-only command has nowhere to put a Unix socket, so it is allowed none. */
  readonly filters: { readonly sockets: Buffer; readonly noSockets: Buffer }
  /** From `findLandlock`. */
  readonly landlock: ReadonlyArray<string> | undefined
}

// bubblewrap reads the filter from a descriptor. It is looked for on the trusted PATH, and the command gets the whole.
const LAUNCH = `
filter=$1 whole=$PATH PATH=$2
shift 2
printf "$filter" | bwrap --seccomp 9 --setenv PATH "$whole" "$@" 9<&0 </dev/null`

/**
 * What goes before a program to run it in bubblewrap. There is no `--new-session` or `--die-with-parent`: the process
 * group has no terminal, its reaper must be able to reach the command, and jobs are meant to outlive their shell.
 */
export const bubblewrap = (policy: Policy, { filters, trustedPath, landlock }: Linux): ReadonlyArray<string> => {
  const { readOnly, temp, cwd, proxy } = policy
  const variables = { ...policy.variables, TMPDIR: temp, ...(proxy && proxyVariables(BRIDGE_PORT, proxy.hosts)) }
  return [
    ...["/bin/sh", "-c", LAUNCH, "sh", inOctal(readOnly ? filters.noSockets : filters.sockets), trustedPath],
    ...["--unshare-all", "--cap-drop", "ALL"],
    ...mounts(readOnly || landlock ? policy : withSocketsCovered(policy)),
    ...Object.entries(variables).flatMap(([name, value]) => ["--setenv", name, value]),
    ...["--chdir", cwd, "--"],
    ...(proxy ? bridgeTo(String(proxy.address)) : []),
    ...((!readOnly && landlock) || []),
  ]
}

const withSocketsCovered = (policy: Policy): Policy => {
  const { rules, temp } = policy
  const writable = rules.filter(({ access }) => access === "write").map(({ path }) => path)
  const covers = hostSockets([process.cwd(), ...writable])
    .filter((path) => isVisible(path, rules) && !contains(Path.dirname(temp), path))
    .map((path): Rule => ({ path, access: "none", isDirectory: false }))
  return { ...policy, rules: normalizeRules([...rules, ...covers]) }
}

const inOctal = (bytes: Buffer): string => [...bytes].map((byte) => `\\${byte.toString(8)}`).join("")

const mounts = (policy: Policy): ReadonlyArray<string> => {
  const { rules, temp, readOnly } = policy
  const mountAll = (some: ReadonlyArray<Rule>): ReadonlyArray<string> => some.flatMap((rule) => mount(rule, policy))
  const [root, others] = [rules.filter(({ path }) => path === "/"), rules.filter(({ path }) => path !== "/")]

  return [
    ...["--ro-bind", "/", "/", ...mountAll(root)],
    ...["--dev", "/dev", "--proc", "/proc", "--bind", temp, "/tmp"],
    ...neededInTmp(rules).flatMap((path) => ["--ro-bind-try", path, path]),
    ...mountAll(others),
    // Root needs no capability to write to /proc/sys.
    ...["/proc", ...(readOnly ? ["/dev", "/tmp"] : [])].flatMap((path) => ["--remount-ro", path]),
  ]
}

const mount = (rule: Rule, { readOnly, emptyFile, emptyDirectory }: Policy): ReadonlyArray<string> => {
  // Not /dev/null, as a device in the workspace makes `git add -A` fail.
  if (rule.access === "none") return ["--ro-bind", rule.isDirectory ? emptyDirectory : emptyFile, rule.path]
  return [rule.access === "write" && !readOnly ? "--bind-try" : "--ro-bind-try", rule.path, rule.path]
}

/** The entries of the host's /tmp that rules lie in. They show through the temp folder that covers it. */
const neededInTmp = (rules: ReadonlyArray<Rule>): ReadonlyArray<string> => {
  const inside = rules.filter(({ path }) => contains("/tmp", Path.dirname(path)))
  return [...new Set(inside.map(({ path }) => path.split("/", 3).join("/")))]
}

/** Whether a command sees this path of the host. It has its own /dev, /proc and /tmp. */
export const isVisible = (path: string, rules: ReadonlyArray<Rule>): boolean =>
  !["/dev", "/proc", "/tmp"].some((own) => contains(own, path)) ||
  [...neededInTmp(rules), ...rules.map((rule) => rule.path)].some((shown) => contains(shown, path))
