import { randomBytes } from "node:crypto"
import { existsSync, statSync } from "node:fs"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as RcRef from "effect/RcRef"
import type * as Scope from "effect/Scope"
import { withFileSystem } from "../../file-system.ts"
import { ToolError } from "../../tool-error.ts"
import { contains, credentialsAround, type Workspace, withCompanions } from "../../workspace.ts"
import type { HostRule } from "../network/hosts.ts"
import { isVisible } from "./bubblewrap.ts"
import { gitRules } from "./git.ts"
import { normalizeRules, type Policy, type Rule, type Scratch } from "./rules.ts"
import { MKTEMP } from "./seatbelt.ts"
import { cacheVariables, type Variables } from "./variables.ts"

/** Gives the policy for a command whose processes all end with the scope. `onRefusal` hears of each refused host. */
export type Sandbox = (
  readOnly: boolean,
  onRefusal: (what: string) => void,
) => Effect.Effect<Policy, ToolError, Scope.Scope>

/** The sandbox of a workspace. Its temp folder is made for the first command, and removed with the scope. */
export const makeSandbox = (
  workspace: Workspace,
  hosts: ReadonlyArray<HostRule>,
): Effect.Effect<Sandbox, never, Scope.Scope> =>
  Effect.gen(function* () {
    const scratchFolder = yield* RcRef.make({ acquire: makeScratchFolder(), idleTimeToLive: Number.POSITIVE_INFINITY })
    // Commands that overlap share one survey. A running one could swap a path between a later survey and its use.
    const repositories = yield* RcRef.make({ acquire: gitRules(workspace) })

    return (readOnly: boolean, onRefusal: (what: string) => void) =>
      Effect.gen(function* () {
        const folder = yield* scratchFolder
        const scratch = yield* prepareScratch(folder)
        const open: ReadonlyArray<Rule> = [
          { path: workspace.root, access: "write" },
          { path: folder, access: "read" },
          { path: scratch.temp, access: "write" },
          ...(yield* repositories),
        ]
        const hidden = yield* Effect.forEach(workspace.protect, (path) => hide(path, open))
        const rules = [...open, ...hidden.flat()]
        const closed = closing(credentialsAround(workspace.root).filter((path) => isVisible(path, rules)))

        const proxy = readOnly || hosts.length === 0 ? undefined : yield* proxyIn(folder, hosts, onRefusal)
        const variables = {
          ...(!readOnly && cacheVariables(scratch.temp, hosts.length > 0)),
          ...(yield* shimsIn(folder)),
        }
        return {
          ...scratch,
          cwd: workspace.root,
          readOnly,
          rules: normalizeRules([...rules, ...closed]),
          variables,
          proxy,
        }
      }).pipe(
        Effect.mapError((error) =>
          error instanceof ToolError
            ? error
            : new ToolError(`The sandbox has no temp folder (${error.message}). Tell the user.`),
        ),
        withFileSystem,
      )
  }).pipe(withFileSystem)

const makeScratchFolder = Effect.fnUntraced(function* (): Effect.fn.Return<
  string,
  PlatformError,
  FileSystem | Scope.Scope
> {
  const fs = yield* FileSystem
  const folder = yield* Effect.acquireRelease(fs.makeTempDirectory({ prefix: "wakeline-sandbox-" }), (made) =>
    Effect.ignore(fs.remove(made, { recursive: true })),
  )
  return yield* fs.realPath(folder)
})

/** Done for each command, as the system clears old temp files from under a long session. */
const prepareScratch = Effect.fnUntraced(function* (
  folder: string,
): Effect.fn.Return<Scratch, PlatformError, FileSystem> {
  const fs = yield* FileSystem
  const scratch = { temp: `${folder}/tmp`, emptyDirectory: `${folder}/nothing`, emptyFile: `${folder}/empty` }
  if (Object.values(scratch).every(existsSync)) return scratch

  for (const path of [scratch.temp, scratch.emptyDirectory]) {
    yield* fs.makeDirectory(path, { recursive: true, mode: 0o700 })
  }
  yield* fs.writeFile(scratch.emptyFile, new Uint8Array())
  return scratch
})

/** Each command has a proxy of its own, so that a refusal is told with the command that met it. */
const proxyIn = Effect.fnUntraced(function* (
  folder: string,
  hosts: ReadonlyArray<HostRule>,
  onRefusal: (what: string) => void,
): Effect.fn.Return<Policy["proxy"], ToolError, Scope.Scope> {
  const { startProxy } = yield* Effect.promise(() => import("../network/proxy.ts"))
  const path = `${folder}/${randomBytes(4).toString("hex")}`
  const where = process.platform === "darwin" ? { host: "127.0.0.1", port: 0 } : { path }
  return { address: yield* startProxy(hosts, where, onRefusal), hosts }
})

/** Puts stand-ins on the PATH for the system's programs that would not work in the sandbox. */
const shimsIn = Effect.fnUntraced(function* (folder: string): Effect.fn.Return<Variables, PlatformError, FileSystem> {
  if (process.platform !== "darwin") return {}

  const fs = yield* FileSystem
  yield* fs.makeDirectory(`${folder}/bin`, { recursive: true })
  yield* Effect.ignore(fs.writeFileString(`${folder}/bin/mktemp`, MKTEMP, { mode: 0o755, flag: "wx" }))
  return { PATH: `${folder}/bin:${process.env.PATH}` }
})

/** The rules for a protected path, and for what SQLite and the runtime keep beside a database. */
const hide = Effect.fnUntraced(function* (
  path: string,
  open: ReadonlyArray<Rule>,
): Effect.fn.Return<ReadonlyArray<Rule>, never, FileSystem> {
  const fs = yield* FileSystem
  // SQLite would play a forged journal back into the database. An empty one is harmless, and can have a rule.
  const isExposed = open.some((rule) => rule.access === "write" && contains(rule.path, path))
  if (isExposed && existsSync(`${path}-wal`)) {
    yield* Effect.ignore(fs.writeFile(`${path}-journal`, new Uint8Array(), { flag: "wx" }))
  }

  return closing(withCompanions(path))
})

/** A rule that closes each of these paths that exists. */
const closing = (paths: ReadonlyArray<string>): ReadonlyArray<Rule> =>
  paths.flatMap((path): ReadonlyArray<Rule> => {
    const stats = Option.getOrUndefined(statOf(path))
    return stats ? [{ path, access: "none", isDirectory: stats.isDirectory() }] : []
  })

const statOf = Option.liftThrowable((path: string) => statSync(path, { throwIfNoEntry: false }))
