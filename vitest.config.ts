import { readFileSync } from "node:fs"
import { availableParallelism } from "node:os"
import { fileURLToPath } from "node:url"
import { globSync } from "tinyglobby"
import { defineConfig } from "vitest/config"
import { BaseSequencer, type TestSpecification } from "vitest/node"
import tsconfig from "./tsconfig.json" with { type: "json" }

const inRepository = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: inRepository(source),
}))

const TESTS = "{packages/*/test,test,examples}/**/*.test.ts"

/** Files share a worker, which imports the sources once. One that watches the whole process gets a worker to itself. */
const WATCHES_THE_PROCESS = /\b(warnings\(\)|emitWarning|useFakeTimers|getActiveResourcesInfo)/
const isolated = globSync(TESTS, { cwd: inRepository(".") }).filter((file) =>
  WATCHES_THE_PROCESS.test(readFileSync(inRepository(file), "utf8")),
)

/** The folders whose tests start processes or a browser. */
const SLOW = ["test/", "examples/", "packages/cluster/", "packages/server/test/viewer/", "packages/tools/test/mcp/"]

/** Vitest starts the slowest files first, but in a fresh clone it knows only their sizes. */
class SlowFirst extends BaseSequencer {
  override async sort(files: Array<TestSpecification>): Promise<Array<TestSpecification>> {
    // An isolated file ends the worker before it, so those go before any worker is shared.
    const rank = ({ project, moduleId }: TestSpecification): number =>
      project.config.isolate ? 0 : SLOW.some((folder) => moduleId.startsWith(inRepository(folder))) ? 1 : 2
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b))
  }
}

const common = { alias, testTimeout: 60_000, hookTimeout: 60_000, setupFiles: "test/support/setup.ts" }

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: "isolated", include: isolated } },
      { test: { ...common, name: "shared", include: [TESTS], exclude: isolated, isolate: false } },
    ],
    globalSetup: "test/support/postgres-server.ts",
    // Many tests wait for other processes, so they overlap well even on two cores.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    sequence: { sequencer: SlowFirst },
  },
})
