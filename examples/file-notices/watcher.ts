import { watch } from "node:fs"
import type { FileWatcher } from "wakeline/tools"

/** Reports what happens to the files at the top of a directory. An editor or a dev server has such events already. */
export const directoryWatcher =
  (directory: string): FileWatcher =>
  (report) => {
    const watcher = watch(directory, (_, name) => name && report(name))
    return () => watcher.close()
  }
