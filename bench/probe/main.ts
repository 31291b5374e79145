// One measurement in a process of its own: takes a row, a probe and its parameters, and prints figures as JSON.
import type { Probe } from "../harness/row.ts"
import { probesOf } from "./probes.ts"

const [row = "", name = "", params = ""] = process.argv.slice(2)
const probe = (await probesOf(row))[name] as Probe<unknown>
console.log(JSON.stringify(await probe(JSON.parse(params), process.cwd())))
