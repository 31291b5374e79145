// On Linux a command has a loopback of its own. The bridge listens there, and passes connections to the host's proxy.

/** Above the ports that Linux hands out, and not one that servers tend to take. */
export const BRIDGE_PORT = 61080

const BRIDGE = `
const relay = (client) =>
  stream.pipeline(client, net.connect({ path: process.argv[1], allowHalfOpen: true }), client, () => {})
net.createServer({ allowHalfOpen: true }, relay).listen(${BRIDGE_PORT}, "127.0.0.1", () => console.log())
process.stdin.on("end", () => process.exit()).resume()`

// The command inherits the bridge's input, so the bridge ends when the last process that holds it does. The pipe is
// opened anew, since bash closes a mere copy at exec.
const LAUNCH = `
coproc { exec -c "$1" -e "$2" "$3" 2>/dev/null; }
read -r _ <&"$COPROC" || echo "bwrap: the bridge to the network proxy did not start"
exec 8>"/dev/fd/\${COPROC[1]}"
shift 3
exec "$@"`

/** What goes before a program, inside the sandbox, to start the bridge to the proxy at this socket. */
export const bridgeTo = (socket: string): ReadonlyArray<string> => [
  ...["bash", "-c", LAUNCH, "bash"],
  ...[process.execPath, BRIDGE, socket],
]
