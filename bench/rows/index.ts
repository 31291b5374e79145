/**
 * The rows, in the table's order. Each is the file of its name in this folder, which exports a `row` and the probes
 * that only it uses. A probe's process loads that one file, so no row pays for another's imports.
 */
export const ROWS: ReadonlyArray<string> = [
  "http", // long turns through a provider's SDK
  "agents", // many at once
  "tools", // read_file and bash
  "checkpoints", // around a call, in a large repository
  "instant", // the runtime alone
  "import", // loading the library
  "install", // its size
  "growth", // ten times the size, and stalls
  "bill", // the price of a long session's prompts
  "timers", // sleeping sessions
  "check", // stored sessions against new code
  "stream", // readers of a reply
]

/** What a row's file exports. */
export const loadRow = (name: string): Promise<Readonly<Record<string, unknown>>> => import(`../rows/${name}.ts`)
