// What the agent changed, as a patch.
import * as Path from "node:path"
import { redact } from "../secrets.ts"
import { ABSENT, type Change, type Changes, isCertain, type Version } from "./changes.ts"
import { type CheckpointStore, type GitPath, toGitPath } from "./store.ts"

/** Joins changes that follow on from each other. Someone else's edit between two keeps them apart. */
const runsOf = (changes: ReadonlyArray<Change>): ReadonlyArray<Change> => {
  const runs: Array<Change> = []
  for (const change of changes) {
    const last = runs.at(-1)
    if (last?.after === change.before) runs[runs.length - 1] = { ...last, after: change.after }
    else runs.push(change)
  }
  return runs.filter(({ before, after }) => before !== after)
}

const treeOf = (store: CheckpointStore, files: ReadonlyArray<readonly [GitPath, Version]>): Promise<string> =>
  store.withIndex(async (index) => {
    const entries = files.filter(([, version]) => version !== ABSENT).map(([name, version]) => `${version}\t${name}\0`)
    await store.git(["update-index", "-z", "--index-info"], { index, input: entries.join("") })
    return (await store.git(["write-tree"], { index })).trim()
  })

/** Paths are from `top`, the root of the repository, as `git apply` reads them even in a folder below it. */
export const patchOf = async (
  store: CheckpointStore,
  files: ReadonlyMap<GitPath, Changes>,
  top: string,
): Promise<Buffer> => {
  const { root, secrets } = store.workspace
  const folder = Path.relative(top, root)
  const prefixes = [`--src-prefix=${Path.join("a", folder)}/`, `--dst-prefix=${Path.join("b", folder)}/`]
  const runs = [...files].map(([name, changes]) => [name, runsOf(changes.filter(isCertain))] as const)

  let patch = ""
  for (let round = 0; runs.some(([, changes]) => round < changes.length); round++) {
    const side = (which: "before" | "after"): Promise<string> =>
      treeOf(
        store,
        runs.map(([name, changes]) => [name, changes[round]?.[which] ?? ABSENT]),
      )
    patch += await store.git(["diff-tree", "-p", "--binary", ...prefixes, await side("before"), await side("after")])
  }
  return Buffer.from(redact(secrets.map(toGitPath), patch), "latin1")
}
