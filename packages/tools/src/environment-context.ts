import * as Path from "node:path"
import type { AgentContext } from "wakeline/effect"
import { forTree } from "./agent-tree.ts"
import { peek } from "./files/disk.ts"
import { gitDirectoryOf, repositoryOf } from "./repository.ts"
import type { Workspace } from "./workspace.ts"

/** The extension that tells agents where and when they are. It has no time of day, so that it is seldom repeated. */
export const environmentContext =
  (workspace: Workspace) =>
  (ctx: AgentContext): void =>
    forTree(ctx, ({ context }) => context({ name: "environment", render: () => describe(workspace) }))

/** Without `Intl`, whose tables take long to load. */
const localDate = (now: Date): string =>
  new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)

const describe = (workspace: Workspace): string => {
  const repository = repositoryOf(workspace)
  return [
    `Workspace: ${workspace.root}`,
    `Platform: ${process.platform}`,
    `Today: ${localDate(new Date())}`,
    `Git: ${repository === undefined ? "not a repository" : describeHead(repository)}`,
  ].join("\n")
}

// Read from the files, which costs less than starting git at each step and works where git is not installed.
const describeHead = (repository: string): string => {
  const head = peek(Path.join(gitDirectoryOf(repository), "HEAD"))
  // No branch's name begins with a dot: `.invalid` is the placeholder of a repository that keeps its refs in tables.
  const branch = /^ref: refs\/heads\/([^.\s]\S*)/.exec(head)?.[1]
  if (branch !== undefined) return `on branch ${branch}`
  return /^[0-9a-f]{40}/.test(head) ? "on no branch (detached HEAD)" : "a repository"
}
