// Git keeps only the executable bit, so the permissions of private files and directories are kept beside it.
import * as fs from "node:fs"
import * as Path from "node:path"
import type { CheckpointStore, GitPath } from "./store.ts"

/** The permissions that each file or directory had when a checkpoint last found it private. */
export type PrivateModes = ReadonlyMap<GitPath, number>

const fileOf = ({ directory }: CheckpointStore): string => Path.join(directory, "private")

/** What is on record. Each line has a mode and a name in hex, and a kill may have cut one short. */
export const privateModes = (store: CheckpointStore): PrivateModes => {
  const text = fs.existsSync(fileOf(store)) ? fs.readFileSync(fileOf(store), "latin1") : ""
  const lines = [...text.matchAll(/^(\d+) (\w+);$/gm)]
  return new Map(lines.map(([, mode, name = ""]) => [Buffer.from(name, "hex").toString("latin1"), Number(mode)]))
}

/** Records those of these that fewer people may read than a new file, such as the store's `config`. */
export const recordPrivate = (
  store: CheckpointStore,
  found: ReadonlyArray<readonly [GitPath, fs.Stats | undefined]>,
): void => {
  const usual = fs.statSync(Path.join(store.directory, "config")).mode & 0o044
  const lines = found.flatMap(([name, stat]) =>
    stat && usual & ~stat.mode ? [`\n${stat.mode & 0o777} ${Buffer.from(name, "latin1").toString("hex")};`] : [],
  )
  if (lines.length > 0) fs.appendFileSync(fileOf(store), lines.join(""))
}
