import type { SessionInfo } from "wakeline"

/** A row of the list of sessions. */
export interface Branch {
  readonly session: SessionInfo
  readonly depth: number
  /** How many children it has. */
  readonly children: number
}

/**
 * Sessions in the order given, and under those of the tree of `current` their descendants, oldest first. A child whose
 * parent is not among them, as in the results of a search, stands on its own. With `unfolded`, all trees are shown.
 */
export const treeOf = (
  sessions: ReadonlyArray<SessionInfo>,
  current: string | undefined,
  unfolded: boolean,
): ReadonlyArray<Branch> => {
  const byId = new Map(sessions.map((session) => [session.id, session]))
  const families = new Map<string | undefined, Array<SessionInfo>>()
  for (const session of sessions) {
    const parent = byId.get(session.parent ?? "")?.id
    const family = families.get(parent) ?? []
    family.push(session)
    families.set(parent, family)
  }

  const openRoot = byId.get(current ?? "")?.root
  const branches = (session: SessionInfo, depth: number): ReadonlyArray<Branch> => {
    const children = families.get(session.id) ?? []
    const shown = unfolded || session.root === openRoot ? children.toSorted((a, b) => a.created - b.created) : []
    return [{ session, depth, children: children.length }, ...shown.flatMap((child) => branches(child, depth + 1))]
  }
  return (families.get(undefined) ?? []).flatMap((session) => branches(session, 0))
}
