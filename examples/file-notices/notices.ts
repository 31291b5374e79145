import { watch } from "node:fs"
import { readFile } from "node:fs/promises"
import { basename, dirname } from "node:path"
import type { Extension } from "wakeline"

const TAIL_CHARS = 2000

/** Tells the agent how a file ends each time that it is saved, without waking the agent. */
export const tailNotices =
  (file: string): Extension =>
  async ({ agent, memory, onClose }) => {
    const told = memory<string>("tail-notices")

    const tell = async (): Promise<void> => {
      const text = await readFile(file, "utf8").then(
        (content) => `${file} now ends with:\n${content.slice(-TAIL_CHARS)}`,
        (error) => `${file} cannot be read (${error.code}).`,
      )
      if (text === told.get(file)) return
      // The key makes this notice replace one that still waits, so the model reads only the latest.
      await agent.inject(text, { key: file })
      await told.set({ [file]: text })
    }

    // One at a time, so that an older reading cannot overtake a newer one.
    let telling = Promise.resolve()
    const check = (): Promise<void> => (telling = telling.then(tell).catch(console.error))

    // The directory is watched, because an editor that saves by rename replaces the file itself.
    const watcher = watch(dirname(file), (_, name) => name === basename(file) && check())
    onClose(() => watcher.close())
    await check()
  }
