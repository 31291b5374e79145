// The script that takes a restore back. It is a file, because the chat would wrap so long a command and break it.

import * as fs from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import { shellQuote } from "../text.ts"
import { contains } from "../workspace.ts"
import { captureState, type WorkspaceState } from "./capture.ts"
import { privateModes } from "./private-modes.ts"
import { type CheckpointStore, digestOf, fromGitPath, storesDirectory } from "./store.ts"

/** How the names of a store's scripts begin. They lie beside the store, to have short paths. */
export const redoPrefix = (directory: string): string => `redo-${digestOf(directory).slice(0, 8)}`

/** Writes the script and says how to run it, if the restore changed anything. A patch cannot overwrite later work. */
export const writeRedoScript = async (store: CheckpointStore, saved: WorkspaceState): Promise<string | undefined> => {
  const { tree } = await captureState(store, { kind: "restores" })
  if (tree === saved.tree) return undefined

  const modes = privateModes(store)
  const names = (await store.git(["diff-tree", "-r", "-z", "--name-only", tree, saved.tree])).split("\0")
  const files = names.filter((name) => modes.has(name)).map((name) => shellQuote(`./${fromGitPath(name)}`))
  const git = `env -i PATH="$PATH" GIT_CONFIG_NOSYSTEM=1 git --git-dir=${shellQuote(store.directory)} --work-tree=.`
  const script = [
    `cd ${shellQuote(store.workspace.root)} || exit`,
    `${git} diff-tree -p --binary ${tree} ${saved.tree} |`,
    `  ${git} apply --whitespace=nowarn || exit`,
    "# Git writes each file anew, so those that were private are made so again.",
    `for file in ${files.join(" ")}; do [ -L "$file" ] || [ ! -f "$file" ] || chmod go-rwx "$file"; done`,
  ].join("\n")

  const path = Path.join(storesDirectory(), `${redoPrefix(store.directory)}${digestOf(script).slice(0, 8)}.sh`)
  fs.writeFileSync(path, `${script}\n`, { mode: 0o600 })
  const short = contains(homedir(), path) ? `~/${shellQuote(Path.relative(homedir(), path))}` : shellQuote(path)
  return `To get the files back as they were before this restore:\n  sh ${short}`
}
