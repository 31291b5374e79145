// Keeps the host's Unix sockets closed to a command that may have sockets of its own. A read-only mount does not.
// Landlock does it exactly. On a kernel without it, each socket that can be found is covered with an empty file.
import { spawnSync } from "node:child_process"
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs"
import * as Path from "node:path"
import * as Arr from "effect/Array"
import * as Option from "effect/Option"

// Node cannot make these system calls, and Perl is on nearly every Linux. They are landlock_create_ruleset,
// landlock_add_rule and landlock_restrict_self. Any ruleset forbids moves between directories, unless it allows them.
const LANDLOCK = `
my ($move, $connect) = (1 << 13, 1 << 16);
open(my $root, "<", "/") or die "bwrap: /: $!\\n";
my $handled = pack("Q", $move | $connect);
my $ruleset = syscall(444, $handled, 8, 0);
my $rule = pack("Ql", $move, fileno($root));
$ruleset >= 0 && syscall(445, $ruleset, 1, $rule, 0) == 0 && syscall(446, $ruleset, 0) == 0
  or die "bwrap: Landlock: $!\\n";
exec { $ARGV[0] } @ARGV or die "bwrap: $ARGV[0]: $!\\n"`

// The first version of Landlock that can forbid connecting to a socket that was made outside the sandbox.
const LANDLOCK_VERSION = 9

/** What goes before a program to keep it from all sockets but its own. `undefined` if this machine cannot do that. */
export const findLandlock = (PATH: string): ReadonlyArray<string> | undefined => {
  const probe = `print $^X if syscall(444, 0, 0, 1) >= ${LANDLOCK_VERSION}`
  const { stdout: perl } = spawnSync("perl", ["-e", probe], { cwd: "/", env: { PATH }, encoding: "utf8" })
  return perl ? ["/usr/bin/env", "PERL_BADLANG=0", perl, "-e", LANDLOCK, "--"] : undefined
}

const entriesOf = Option.liftThrowable((directory: string) =>
  readdirSync(directory).map((name) => `${directory}/${name}`),
)
const socketAt = Option.liftThrowable((path: string) => (statSync(path).isSocket() ? [realpathSync(path)] : []))
const columnOf = (file: string, pattern: RegExp): ReadonlyArray<string> =>
  [...readFileSync(file, "utf8").matchAll(pattern)].map(([, path = ""]) => path)

/** The real paths of the host's sockets. One that was bound by a relative path is looked for in `directories`. */
export const hostSockets = (directories: ReadonlyArray<string>): ReadonlyArray<string> => {
  const bound = columnOf("/proc/net/unix", /^\S+:(?: +\S+){6} ([^@\n].*)$/gm)
  // The table lacks sockets of other network namespaces, such as Docker's when it is mounted into a container.
  const mounted = columnOf("/proc/self/mountinfo", /^(?=.*sock)(?:\S+ ){4}(\S+)/gm)
  const below = (directory: string): ReadonlyArray<string> => Option.getOrElse(entriesOf(directory), () => [])
  const usual = [...below("/run").flatMap((path) => [path, ...below(path)]), process.env.SSH_AUTH_SOCK ?? "/"]

  const paths = [...bound, ...mounted, ...usual].flatMap((path) => directories.map((from) => Path.resolve(from, path)))
  return Arr.filterMap([...new Set(paths)], socketAt).flat()
}
