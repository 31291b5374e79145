import * as Path from "node:path"
import * as Effect from "effect/Effect"
import type { AgentContext } from "wakeline/effect"
import { peek } from "./files/disk.ts"
import { forTree } from "./projection.ts"
import { repositoryOf } from "./repository.ts"
import type { Workspace } from "./workspace.ts"

/** The extension that tells agents where and when they are. It has no time of day, so that it is seldom repeated. */
export const surroundings =
  (workspace: Workspace) =>
  (ctx: AgentContext): void =>
    forTree(ctx, ({ context }) => context({ name: "environment", render: () => describe(workspace) }))

/** Without `Intl`, whose tables take long to load. */
const localDate = (now: Date): string =>
  new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)

const describe = (workspace: Workspace): Effect.Effect<string> =>
  Effect.gen(function* () {
    const repository = yield* repositoryOf(workspace)
    return [
      `Workspace: ${workspace.root}`,
      `Platform: ${process.platform}`,
      `Today: ${localDate(new Date())}`,
      `Git: ${repository === undefined ? "not a repository" : yield* describeHead(repository)}`,
    ].join("\n")
  })

// Read from the files, which costs less than starting git at each step and works where git is not installed.
const describeHead = Effect.fnUntraced(function* (repository: string): Effect.fn.Return<string> {
  const dotGit = Path.join(repository, ".git")
  // In a worktree or a submodule, .git is a file that names the real directory.
  const elsewhere = /^gitdir: (.+)/.exec(yield* peek(dotGit))?.[1]
  const head = yield* peek(Path.resolve(repository, elsewhere ?? dotGit, "HEAD"))

  // No branch's name begins with a dot: `.invalid` is the placeholder of a repository that keeps its refs in tables.
  const branch = /^ref: refs\/heads\/([^.\s]\S*)/.exec(head)?.[1]
  if (branch !== undefined) return `on branch ${branch}`
  return /^[0-9a-f]{40}/.test(head) ? "on no branch (detached HEAD)" : "a repository"
})
