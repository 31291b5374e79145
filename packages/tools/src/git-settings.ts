import * as Path from "node:path"
import * as Command from "@effect/platform/Command"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { trustedPath } from "./shell/environment.ts"
import type { Workspace } from "./workspace.ts"

/** Paths that decide what git runs, and that may lie anywhere. They are absolute, and may hold symlinks. */
export interface GitSettings {
  /** Each file that git reads its settings from, or would if it had any. */
  readonly files: ReadonlyArray<string>
  /** The folder that `core.hooksPath` names, if it is set. */
  readonly hooks: ReadonlyArray<string>
  /** Whether git answered, and would answer the same on any branch. */
  readonly isLasting: boolean
}

interface Setting {
  /** The file that makes it. Empty for one from the environment. */
  readonly file: string
  readonly name: string
  readonly value: string
}

const HOOKS = "core.hookspath"
const NAMES_A_PATH = "^(core\\.hookspath|include\\.path|includeif\\..*\\.path)$"

/** Asks git about the repository at `top`. Where git does not run, there are none. */
export const gitSettings = Effect.fnUntraced(function* (
  { root }: Workspace,
  top: string,
): Effect.fn.Return<GitSettings, never, FileSystem> {
  const ask = (...args: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<Setting>, never, FileSystem> =>
    Command.make("git", "-C", top, "config", "--null", "--show-origin", ...args).pipe(
      Command.env({ PATH: trustedPath(process.env, root) }),
      Command.string,
      Effect.interruptible,
      Effect.timeout("5 seconds"),
      Effect.match({ onSuccess: (text) => parse(text, top), onFailure: () => [] }),
      Effect.provide(NodeCommandExecutor.layer),
    )
  const [all, paths] = yield* Effect.all([ask("--list"), ask("--path", "--get-regexp", NAMES_A_PATH)], {
    concurrency: "unbounded",
  })

  const [includes, hooks] = Arr.partition(
    paths.filter(({ value }) => value !== ""),
    ({ name }) => name === HOOKS,
  )
  const included = includes.map(({ file, value }) => Path.resolve(top, Path.dirname(file), value))
  return {
    files: Arr.dedupe([...all.map(({ file }) => file), ...included]).filter((file) => file !== ""),
    hooks: hooks.slice(-1).map(({ value }) => Path.resolve(top, value)),
    isLasting:
      all.length > 0 &&
      paths.length === all.filter(({ name }) => new RegExp(NAMES_A_PATH).test(name)).length &&
      !all.some(({ name }) => name.startsWith("includeif.onbranch:")),
  }
})

const parse = (text: string, top: string): ReadonlyArray<Setting> =>
  Arr.chunksOf(text.split("\0").slice(0, -1), 2).map(([origin, entry = ""]) => {
    const [name = "", ...lines] = entry.split("\n")
    return { file: origin.startsWith("file:") ? Path.resolve(top, origin.slice(5)) : "", name, value: lines.join("\n") }
  })
