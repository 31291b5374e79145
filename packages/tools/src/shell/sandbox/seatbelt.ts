// The sandbox of macOS. Untested: its profile is checked as text, and has never run on a Mac.
import type { Policy, Rule } from "./rules.ts"
import { proxyVariables } from "./variables.ts"

/** What ordinary programs need. The network and the other system services stay denied. */
const BASE = `(version 1)
(deny default)
(allow process-exec process-fork file-read* ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))`

const OWN_SOCKETS = `(allow system-socket (socket-domain AF_UNIX))
(allow network-bind network-inbound (local unix-socket (subpath (param "TEMP"))))
(allow network-outbound (remote unix-socket (subpath (param "TEMP"))))`

/** Stands in for the system's `mktemp`, which ignores TMPDIR unless it is given a template. */
export const MKTEMP = `#!/bin/sh
flags= prefix=tmp
while getopts :dqut: flag; do
  case $flag in
    [dqu]) flags="$flags -$flag" ;;
    t) prefix=$OPTARG ;;
    *) exec /usr/bin/mktemp "$@" ;;
  esac
done
[ "$OPTIND" -gt $# ] || exec /usr/bin/mktemp "$@"
exec /usr/bin/mktemp $flags "$TMPDIR/$prefix.XXXXXXXXXX"
`

/** What goes before a program to run it in `sandbox-exec`. Paths are parameters, so that none is read as code. */
export const seatbelt = ({ rules, readOnly, temp, variables, proxy }: Policy): ReadonlyArray<string> => {
  const profile = [
    BASE,
    ...(readOnly ? [] : [OWN_SOCKETS]),
    ...(proxy ? [`(allow network-outbound (remote ip "localhost:${proxy.address}"))`] : []),
    ...rules.flatMap((rule, index) => clauses(rule, `(param "P${index}")`, readOnly)),
  ]
  const env = { ...variables, TMPDIR: temp, ...(proxy && proxyVariables(Number(proxy.address), proxy.hosts)) }
  return [
    ...["/usr/bin/sandbox-exec", "-p", profile.join("\n"), "-D", `TEMP=${temp}`],
    ...rules.flatMap(({ path }, index) => ["-D", `P${index}=${path}`]),
    ...["/usr/bin/env", ...Object.entries(env).map(([name, value]) => `${name}=${value}`)],
  ]
}

const clauses = ({ access }: Rule, path: string, readOnly: boolean): ReadonlyArray<string> => {
  if (access === "none") return [`(deny file-read* file-write* (subpath ${path}))`]
  if (access === "read" || readOnly) return [`(deny file-write* (subpath ${path}))`]
  return [`(allow file-write* (subpath ${path}))`, `(deny file-write-unlink (literal ${path}))`]
}
