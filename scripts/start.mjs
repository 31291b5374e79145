// `pnpm start`: the demo, or with arguments `wakeline run`, in the directory where the command was typed.
import { fileURLToPath } from "node:url"

const main = new URL("../dist/cli/main.js", import.meta.url)
const given = process.argv.slice(2)
// npm takes the "--" that separates its own flags, and pnpm passes it on.
const args = given[0] === "--" ? given.slice(1) : given

// In this process, so that signals, stdin and the exit code need no forwarding.
process.chdir(process.env.INIT_CWD ?? ".")
process.argv.splice(1, Infinity, fileURLToPath(main), ...(args.length === 0 ? ["demo"] : ["run", ...args]))
await import(main.href)
