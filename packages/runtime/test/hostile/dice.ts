import { createHash } from "node:crypto"

/** Random choices that follow from a seed. Each `name` has its own sequence. */
export const diceFor = (seed, name) => {
  let rolls = 0
  const below = (limit) => createHash("md5").update(`${seed} ${name} ${rolls++}`).digest().readUInt32BE() % limit
  const pick = (items) => items[below(items.length)]
  /** Picks a key, as often as its value says. */
  const weighted = (weights) => pick(Object.entries(weights).flatMap(([key, weight]) => Array(weight).fill(key)))
  return { below, pick, weighted }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
