// The sandbox of macOS. Untested: its profile is checked as text, and has never run on a Mac.
import type { Policy, Rule } from "./rules.ts"

/** What ordinary programs need. The network, Unix sockets and the other system services stay denied. */
const BASE = `(version 1)
(deny default)
(allow process-exec process-fork file-read* ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))`

/** What goes before a program to run it in `sandbox-exec`. Paths are parameters, so that none is read as code. */
export const seatbelt = ({ rules, readOnly, temp }: Policy): ReadonlyArray<string> => [
  "/usr/bin/sandbox-exec",
  ...["-p", [BASE, ...rules.flatMap((rule, index) => clauses(rule, `(param "P${index}")`, readOnly))].join("\n")],
  ...rules.flatMap(({ path }, index) => ["-D", `P${index}=${path}`]),
  ...["/usr/bin/env", `TMPDIR=${temp}`],
]

const clauses = ({ access }: Rule, path: string, readOnly: boolean): ReadonlyArray<string> => {
  if (access === "none") return [`(deny file-read* file-write* (subpath ${path}))`]
  if (access === "read" || readOnly) return [`(deny file-write* (subpath ${path}))`]
  return [`(allow file-write* (subpath ${path}))`, `(deny file-write-unlink (literal ${path}))`]
}
