// Runs a command in a temporary copy of a checkpoint.
import { execFile } from "node:child_process"
import * as fs from "node:fs/promises"
import { tmpdir } from "node:os"
import * as Path from "node:path"
import { promisify } from "node:util"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { InvalidInput } from "wakeline/effect"
import { tryLstat } from "../file-system.ts"
import { redact } from "../secrets.ts"
import { commandEnvironment, trustedPath } from "../shell/environment.ts"
import { parseHost } from "../shell/network/hosts.ts"
import { makeOutput } from "../shell/output.ts"
import { startGroup } from "../shell/process-group.ts"
import { findBackend } from "../shell/sandbox/backend.ts"
import { makeSandbox } from "../shell/sandbox/sandbox.ts"
import { contains, withCompanions } from "../workspace.ts"
import { omittedIn, type WorkspaceState } from "./capture.ts"
import { attempt, type CheckpointStore, fromGitPath, parentsOf } from "./store.ts"

const TIMEOUT_MS = 600_000
const OUTPUT_CHARS = 2000

// A shell has exit codes of its own for a program that it cannot start. The sandbox would give 1, as a failed test does.
const THROUGH_SHELL = ["/bin/sh", "-c", 'exec "$@"', "sh"]
const CANNOT_START: ReadonlyArray<unknown> = [126, 127]

/** A command to try on checkpoints. */
export interface TrialOptions {
  /** A program and its arguments. */
  readonly command: ReadonlyArray<string>
  /** Run it outside the sandbox. */
  readonly unconfined?: boolean | undefined
  readonly allowHosts?: ReadonlyArray<string> | undefined
  /** A run that takes longer has failed. Ten minutes by default. */
  readonly timeoutMs?: number | undefined
}

/** How one run went, with the end of its output. */
export interface Trial {
  readonly passed: boolean
  /** By its exit code, its program is missing or is not executable. */
  readonly isMissing: boolean
  readonly output: string
}

/** Fills `copy` with a checkpoint, and with what the checkpoint of `today` leaves out, such as `node_modules`. */
const fillCopy = async (
  store: CheckpointStore,
  state: WorkspaceState,
  today: WorkspaceState,
  copy: string,
): Promise<void> => {
  const { root, protect } = store.workspace
  await store.withIndex((index) => store.git(["read-tree", "--reset", "-u", state.tree], { index, workTree: copy }))

  const env = { PATH: trustedPath(process.env, root) }
  for (const [name, [why]] of omittedIn(store, today)) {
    const [from, to] = [Path.join(root, fromGitPath(name)), Path.join(copy, fromGitPath(name))]
    const isBlocked = parentsOf(fromGitPath(name)).some(
      (parent) => tryLstat(Path.join(copy, parent))?.isDirectory() === false,
    )
    const stat = tryLstat(from)
    if (why === "unreadable" || isBlocked || !stat || tryLstat(to)) continue

    await fs.mkdir(Path.dirname(to), { recursive: true })
    // The system's `cp` is several times faster than Node's on a large directory.
    if (stat.isDirectory()) await promisify(execFile)("cp", ["-RPp", from, to], { env })
    else await fs.cp(from, to, { verbatimSymlinks: true, preserveTimestamps: true })
  }
  for (const path of protect.flatMap(withCompanions).filter((path) => contains(root, path))) {
    const twin = Path.join(copy, Path.relative(root, path))
    const folder = await fs.realpath(Path.dirname(twin)).catch(() => undefined)
    if (folder && contains(copy, folder)) await fs.rm(twin, { recursive: true, force: true })
  }
}

/** Each run has a fresh copy, so that none sees what another has built or cached. */
export const trial = (
  store: CheckpointStore,
  state: WorkspaceState,
  today: WorkspaceState,
  { command, unconfined, allowHosts = [], timeoutMs = TIMEOUT_MS }: TrialOptions,
): Effect.Effect<Trial, InvalidInput> =>
  Effect.gen(function* () {
    const { workspace } = store
    const backend = unconfined ? undefined : findBackend(workspace.root)
    if (typeof backend === "string") {
      return yield* new InvalidInput({
        message: `There is no sandbox (${backend}). Give full permissions to do without.`,
      })
    }
    const hosts = allowHosts.flatMap((host) => parseHost(host) || [])
    if (hosts.length < allowHosts.length) {
      return yield* new InvalidInput({ message: "Write each host to allow as host, host:port or *.domain." })
    }

    const copy = yield* Effect.acquireRelease(
      attempt(async () => fs.realpath(await fs.mkdtemp(Path.join(tmpdir(), "wakeline-bisect-")))),
      (made) => Effect.ignore(attempt(() => fs.rm(made, { recursive: true, force: true }))),
    )
    yield* Effect.uninterruptible(attempt(() => fillCopy(store, state, today, copy)))

    const sandbox = yield* makeSandbox({ ...workspace, root: copy }, hosts)
    const wrapper = backend ? backend(yield* sandbox(false, () => {})) : []
    const output = makeOutput()
    const env = { ...commandEnvironment(process.env), PWD: copy }
    const program = { argv: [...wrapper, ...THROUGH_SHELL, ...command], cwd: copy, env, onOutput: output.append }
    const ending = yield* Effect.timeoutOption((yield* startGroup(program, workspace.root)).exited, timeoutMs)

    const text = redact(workspace.secrets, output.text()).slice(-OUTPUT_CHARS).toWellFormed()
    return {
      passed: Option.contains(ending, 0),
      isMissing: CANNOT_START.includes(Option.getOrUndefined(ending)),
      output: Option.isSome(ending) ? text : `${text}\n[Timed out]`,
    }
  }).pipe(
    Effect.scoped,
    Effect.catchTag("ToolError", ({ message }) => new InvalidInput({ message })),
  )
