import { createHash } from "node:crypto"
import * as Effect from "effect/Effect"
import type { Agent, AgentContext, Memory, WakelineError } from "wakeline/effect"
import { reveals } from "../secrets.ts"
import type { Location, Workspace } from "../workspace.ts"
import { decode } from "./encoding.ts"

/** The largest text whose content is kept when it is seen. */
export const MAX_KEPT_BYTES = 256 * 1024

/** What an agent knows of a file. */
export interface Seen {
  /** The content that it last saw. */
  readonly hash: string
  /** The content that a notice has since told it of without showing it, or `null` for a deletion. */
  readonly told?: string | null
}

/** The SHA-256 of some content, which is also its name as a blob. */
export const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex")

/** What an agent last saw of each file, by its real path from the workspace's root. */
export const seenBy = (agent: Agent): Memory<Seen> => agent.ctx.memory("seen")

/** A child that is forked begins with its parent's transcript, and so has seen what that has. */
export const inheritSeen = Effect.fnUntraced(function* ({
  agent,
}: AgentContext): Effect.fn.Return<void, WakelineError> {
  const isNew = (yield* agent.status()).turn === 0 && seenBy(agent).entries().length === 0
  if (!agent.parent || !isNew || (yield* agent.transcript()).length === 0) return
  yield* seenBy(agent).set(Object.fromEntries(seenBy(agent.parent).entries()))
})

/** The content that an agent saw, if it was kept. What a forked child began with stays with its ancestors. */
export const seenContent = (agent: Agent, hash: string): Effect.Effect<Buffer | undefined, WakelineError> =>
  Effect.flatMap(agent.ctx.getBlob(hash), (bytes) =>
    bytes === undefined && agent.parent ? seenContent(agent.parent, hash) : Effect.succeed(bytes && Buffer.from(bytes)),
  )

/** Whether some content must not become a blob, as exports carry those. */
export const holdsSecret = ({ secrets }: Workspace, bytes: Buffer): boolean =>
  secrets.length > 0 && reveals(secrets, decode(bytes)?.text ?? bytes.toString("latin1"))

/** Logs that the agent knows this content. Small texts are kept too, so that a later change can be shown as a diff. */
export const markSeen = Effect.fnUntraced(function* (
  workspace: Workspace,
  agent: Agent,
  { relative }: Location,
  bytes: Buffer,
): Effect.fn.Return<void, WakelineError> {
  const hash = hashOf(bytes)
  const known = seenBy(agent).get(relative)
  if (known?.hash === hash && known.told === undefined) return

  if (bytes.length <= MAX_KEPT_BYTES && decode(bytes) && !holdsSecret(workspace, bytes)) yield* agent.ctx.putBlob(bytes)
  yield* seenBy(agent).set({ [relative]: { hash } })
})

/** The hash of what the agent last saw of a file, if it has seen the file and `bytes` are something else. */
export const staleHash = (agent: Agent, { relative }: Location, bytes: Buffer): string | undefined => {
  const hash = seenBy(agent).get(relative)?.hash
  return hash === hashOf(bytes) ? undefined : hash
}
