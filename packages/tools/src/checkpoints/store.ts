// The git directory that holds the checkpoints of one workspace. The user's own repository is never opened.
import { execFile } from "node:child_process"
import { createHash, randomUUID } from "node:crypto"
import * as fs from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import * as Effect from "effect/Effect"
import { InvalidInput } from "wakeline/effect"
import { trustedPath } from "../shell/environment.ts"
import type { Workspace } from "../workspace.ts"

/** A path from the workspace's root with one character for each byte, since a file's name need not be UTF-8. */
export type GitPath = string

/** A name as people read it. */
export const fromGitPath = (name: GitPath): string => Buffer.from(name, "latin1").toString()

/** The name of a path from the workspace's root. */
export const toGitPath = (path: string): GitPath => Buffer.from(path).toString("latin1")

/** The directories above a name, outermost first. */
export const parentsOf = (name: GitPath): ReadonlyArray<GitPath> =>
  [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))

/** The folder of all stores, in the user's data directory. */
export const storesDirectory = (): string => {
  const { XDG_DATA_HOME: chosen = "" } = process.env
  const usual = Path.join(homedir(), process.platform === "darwin" ? "Library/Application Support" : ".local/share")
  return Path.join(Path.isAbsolute(chosen) ? chosen : usual, "wakeline", "checkpoints")
}

/** The shared memory with a database's `id`. Each has its own stores, so one's clean-up cannot harm another's. */
export const DATABASE_SCOPE = "wakeline:checkpoints"

/** A short digest, for a file's name. */
export const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 24)

/** Runs work on a store. What it throws becomes an `InvalidInput` with the same message. */
export const attempt = <A>(work: () => Promise<A>): Effect.Effect<A, InvalidInput> =>
  Effect.tryPromise({ try: work, catch: (error) => new InvalidInput({ message: (error as Error).message }) })

const CONFIG = `[core]
repositoryformatversion = 0
filemode = true
symlinks = true
protectNTFS = false
quotePath = false
looseCompression = 1
[gc]
auto = 0
`
// These outrank every .gitattributes, so no filter runs and no line ending is converted.
const ATTRIBUTES = "* -text -filter -ident -working-tree-encoding !eol !diff\n"
/** The HEAD of a store that has no commit. */
export const NO_HEAD = "ref: refs/heads/none\n"

const GIT_TIMEOUT_MS = 120_000
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024

interface GitOptions {
  /** With one character for each byte, as the output has. */
  readonly input?: string
  readonly index?: string
  readonly workTree?: string
  readonly onWarnings?: (text: string) => void
  readonly signal?: AbortSignal | undefined
}

/** Runs git on a store, with none of the user's configuration or variables. */
export const git = (
  directory: string,
  args: ReadonlyArray<string>,
  { input = "", index, workTree = directory, onWarnings, signal }: GitOptions = {},
  untrusted: string = workTree,
): Promise<string> =>
  new Promise((resolve, reject) => {
    const env = {
      PATH: trustedPath(process.env, untrusted),
      LC_ALL: "C",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
      GIT_LITERAL_PATHSPECS: "1",
      GIT_DIR: directory,
      GIT_WORK_TREE: workTree,
      GIT_INDEX_FILE: index,
    }
    const limits = { timeout: GIT_TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, signal }
    const child = execFile("git", args, { cwd: workTree, env, encoding: "latin1", ...limits }, (error, out, err) => {
      if (error?.code === "ENOENT") return reject(new Error("git is not installed, or the directory is gone."))
      if (error) return reject(new Error(`git failed: ${fromGitPath(err).trim().slice(-300) || error.message}`))
      onWarnings?.(err)
      resolve(out)
    })
    child.stdin?.on("error", () => {}).end(input, "latin1")
  })

/** One workspace's checkpoints, for the sessions of one database. */
export class CheckpointStore {
  readonly directory: string

  constructor(
    readonly workspace: Workspace,
    readonly database: string,
  ) {
    this.directory = Path.join(storesDirectory(), `${database}-${digestOf(workspace.root)}`)
  }

  /** The path of a file in the workspace. */
  pathOf(name: GitPath): Buffer {
    return Buffer.from(`${toGitPath(this.workspace.root)}/${name}`, "latin1")
  }

  git(args: ReadonlyArray<string>, options?: GitOptions): Promise<string> {
    return git(this.directory, args, options, this.workspace.root)
  }

  async blob(id: string): Promise<Buffer> {
    return Buffer.from(await this.git(["cat-file", "blob", id]), "latin1")
  }

  /** Makes the store if it is missing, and says whether it was. Two processes may do so at once. */
  create(): boolean {
    if (fs.existsSync(Path.join(this.directory, "HEAD"))) return false
    for (const folder of ["objects", "info", "omitted", "tmp", "refs/checkpoints", "refs/restores"]) {
      fs.mkdirSync(Path.join(this.directory, folder), { recursive: true, mode: 0o700 })
    }
    this.write("config", CONFIG)
    this.write("info/attributes", ATTRIBUTES)
    this.write("HEAD", NO_HEAD)
    return true
  }

  /** Replaces one of the store's own files at once. */
  write(file: string, content: string | Buffer): void {
    const staged = this.temporary()
    fs.writeFileSync(staged, content)
    fs.renameSync(staged, Path.join(this.directory, file))
  }

  /** Writes a file whose name fixes its content. If it is there, it is only marked as new, so that a prune spares it. */
  keep(file: string, content: () => string | Buffer): void {
    const now = new Date()
    try {
      fs.utimesSync(Path.join(this.directory, file), now, now)
    } catch {
      this.write(file, content())
    }
  }

  /** Lends an index that nobody else uses, so that no lock is needed and a kill leaves none. */
  async withIndex<A>(use: (index: string) => Promise<A>): Promise<A> {
    const index = this.temporary()
    try {
      return await use(index)
    } finally {
      fs.rmSync(index, { force: true })
    }
  }

  private temporary(): string {
    return Path.join(this.directory, "tmp", randomUUID())
  }
}
