// The demo's small project, and what is said to its agent.
import * as path from "node:path"

/** The id of the demo's session. */
export const SESSION = "demo"

/** The demo's three messages. */
export const MESSAGES = {
  followup: "The cart test fails. Repair it and release the fix.",
  steer: "Leave the test as it is. The bug is in the code.",
  inject: "The release freeze ended a minute ago.",
} as const

/** Where the demo keeps things, inside its directory. */
export const layout = (directory: string): Readonly<Record<"cwd" | "db" | "releases", string>> => ({
  cwd: path.join(directory, "shop"),
  db: path.join(directory, "demo.db"),
  releases: path.join(directory, "shop", "releases.log"),
})

/** The project's files, by name. */
export const FILES: Readonly<Record<string, string>> = {
  "cart.mjs": `export const total = (items) =>
  items.reduce((sum, item) => sum + item.price, 0)
`,

  "test.mjs": `import { total } from "./cart.mjs"

const actual = total([{ price: 4, quantity: 3 }, { price: 5, quantity: 1 }])
console.log(actual === 17 ? "PASS cart total" : \`FAIL cart total: expected 17, got \${actual}\`)
process.exitCode = actual === 17 ? 0 : 1
`,

  "release.mjs": `import { appendFileSync } from "node:fs"

// A side effect that must not happen twice, and then a slow upload. It ends early when nobody reads its output.
appendFileSync("releases.log", "released 1.0.1\\n")
process.stdout.on("error", () => process.exit(1))
setInterval(() => process.stdout.write("."), 100)
setTimeout(() => process.exit(0), 30_000)
`,
}
