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
  /** Each file that git reads its settings from. */
  readonly files: ReadonlyArray<string>
  /** The folder that `core.hooksPath` names, if it is set. */
  readonly hooks: ReadonlyArray<string>
}

/** Asks git about the repository at `top`. Where git does not run, there are none. */
export const gitSettings = ({ root }: Workspace, top: string): Effect.Effect<GitSettings, never, FileSystem> =>
  Effect.gen(function* () {
    const ask = (...args: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<string>, never, FileSystem> =>
      Command.make("git", "-C", top, "config", "--null", ...args).pipe(
        Command.env({ PATH: trustedPath(process.env, root) }),
        Command.string,
        Effect.interruptible,
        Effect.timeout("5 seconds"),
        Effect.match({ onSuccess: (text) => text.split("\0").slice(0, -1), onFailure: () => [] }),
        Effect.provide(NodeCommandExecutor.layer),
      )
    const [origins, hooks] = yield* Effect.all(
      [ask("--list", "--name-only", "--show-origin"), ask("--path", "--get", "core.hooksPath")],
      { concurrency: "unbounded" },
    )

    const files = origins.flatMap((origin) => (origin.startsWith("file:") ? [Path.resolve(top, origin.slice(5))] : []))
    return { files: Arr.dedupe(files), hooks: hooks.map((path) => Path.resolve(top, path)) }
  })
