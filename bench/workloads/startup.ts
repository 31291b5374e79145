// From the spawn of `wakeline run` to its first request.
import { join } from "node:path"
import { atMost, pick } from "../harness/line.ts"
import { DIST, ROOT } from "../harness/prepare.ts"
import type { Row } from "../harness/row.ts"
import { PROMPT } from "../probe/script.ts"

const COMMANDS = {
  wakeline: [join(ROOT, "dist/cli/main.js"), "run", PROMPT],
  sdk: [join(DIST, "sdk-once.js")],
}

export const startupRow: Row = async ({ launch }) => [
  {
    label: "`wakeline run` to its first request, ms",
    values: pick(await launch(COMMANDS, { wakeline: 15, sdk: 15 }), "ms"),
    target: atMost(1.5, "sdk"),
  },
]
