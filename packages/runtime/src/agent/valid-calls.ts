// Repairs the calls in a reply, so that any provider accepts them when they are sent back.
import { crc32 } from "node:zlib"
import * as Effect from "effect/Effect"
import { messageOf } from "../errors.ts"
import type { CallBlock, ReplyBlock } from "../log/content.ts"
import { toJsonObject } from "../log/json.ts"
import { callKey } from "../log/rows.ts"
import type { State } from "../session/state.ts"
import { hasBlock } from "../session/transcript.ts"
import type { LiveAgent } from "./live-agent.ts"

// The strictest rules among the providers, so that a session can move between them.
const CALL_ID = /^[a-zA-Z0-9_-]{1,40}$/
const NOT_IN_A_NAME = /[^a-zA-Z0-9_-]/g

/** Gives each call an id that is new in the session, and a valid name and input. */
export const withValidCalls = Effect.fnUntraced(function* (
  agent: LiveAgent,
  { seq, parent, transcript }: State,
  content: ReadonlyArray<ReplyBlock>,
): Effect.fn.Return<ReadonlyArray<ReplyBlock>> {
  const taken = new Set<string>()
  // A child may have begun from its parent's transcript, whose calls are not in its own log.
  const isInherited = (id: string): boolean =>
    parent !== null && hasBlock(transcript, (block) => block.type === "call" && block.id === id)
  const isFree = (id: string): Effect.Effect<boolean> =>
    CALL_ID.test(id) && !taken.has(id) && !isInherited(id)
      ? Effect.match(agent.journal.find(callKey(id)), { onSuccess: (used) => !used, onFailure: () => false })
      : Effect.succeed(false)

  const blocks: Array<ReplyBlock> = []
  for (const [index, block] of content.entries()) {
    if (block.type !== "call") {
      blocks.push(block)
      continue
    }
    const id = (yield* isFree(block.id)) ? block.id : `wl_${crc32(agent.id).toString(36)}_${seq}_${index}`
    taken.add(id)
    blocks.push({
      ...block,
      ...validInput(block),
      id,
      name: block.name.replace(NOT_IN_A_NAME, "_").slice(0, 64) || "_",
    })
  }
  return blocks
})

const validInput = ({ input }: CallBlock): Pick<CallBlock, "input" | "malformed"> => {
  try {
    return { input: toJsonObject(input, "the arguments") }
  } catch (error) {
    return { input: {}, malformed: messageOf(error) }
  }
}
