// Why this server cannot create or open a session, in words for the person who is about to send to it.
import * as Effect from "effect/Effect"
import type { Named, Runtime, SessionInfo } from "wakeline/effect"

/** What decides which sessions a server can run. */
export interface Hosting {
  readonly runtime: Runtime
  /** What a send to a new session creates. */
  readonly named: Named
  /** The host's own words for why its runtime has no definitions. */
  readonly whyNoAgents: string | undefined
}

const ifLacking = ({ runtime, whyNoAgents }: Hosting, definition: string): Effect.Effect<string | undefined> =>
  Effect.map(runtime.definitions(), (known) =>
    known.includes(definition)
      ? undefined
      : (whyNoAgents ??
        `This server has no definition "${definition}". Add it to the runtime's agents, or use a host that has it.`),
  )

/** Why a send to a new id would create no session, if it would not. */
export const cannotCreate = (hosting: Hosting): Effect.Effect<string | undefined> =>
  hosting.named.definition === undefined
    ? Effect.succeed(
        hosting.whyNoAgents ??
          'This server has no definition for new sessions, so it creates none. Give serve() a "definition".',
      )
    : ifLacking(hosting, hosting.named.definition)

/** Why this server could not open a session by itself, if it could not. `failure` is that of its last try. */
export const cannotOpen = (
  hosting: Hosting,
  { parent, root, definition }: SessionInfo,
  failure: string | undefined,
): Effect.Effect<string | undefined> => {
  const byHand = 'A host opens it with runtime.agent({ id }), and "wakeline run --session ID" as the coding agent.'
  if (parent !== null) {
    return Effect.succeed(
      `This is a subagent, which only its parent can run, so send to session "${root}". A fork of it has no definition. ${byHand}`,
    )
  }
  if (definition === null)
    return Effect.succeed(`This session has no definition for a server to open it from. ${byHand}`)

  const failed = failure && `This server's last try to open the session failed, and a send tries again. ${failure}`
  return Effect.map(ifLacking(hosting, definition), (lacking) => lacking ?? failed)
}
