import type { ListedSession } from "wakeline"

/** A row of the list of sessions. */
export interface Branch {
  readonly session: ListedSession
  readonly depth: number
  /** How many children are listed under it. */
  readonly children: number
}

/**
 * The listed sessions in their order, with the sessions of `tree` under their parents, oldest first. If the list does
 * not reach the tree's root, the tree comes first.
 */
export const treeOf = (
  listed: ReadonlyArray<ListedSession>,
  tree: ReadonlyArray<ListedSession>,
): ReadonlyArray<Branch> => {
  const branches = (session: ListedSession, depth: number): ReadonlyArray<Branch> => {
    const family = session.root === tree[0]?.root ? tree : []
    const children = family.filter(({ parent }) => parent === session.id).sort((a, b) => a.created - b.created)
    return [{ session, depth, children: children.length }, ...children.flatMap((child) => branches(child, depth + 1))]
  }
  const unlisted = tree.filter(({ id, parent }) => parent === null && !listed.some((session) => session.id === id))
  return [...unlisted, ...listed].flatMap((session) => branches(session, 0))
}
