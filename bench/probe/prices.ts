// What requests to Anthropic cost under its documented caching rules, in tokens at the price of plain input.
import { createHash } from "node:crypto"

const MINUTE = 60_000
/** Claude Opus 5.6. Its minimum is not documented, so this is that of Opus 5. */
export const RULES = {
  read: 0.05,
  lifetimes: { "5m": { ms: 5 * MINUTE, write: 1.25 }, "1h": { ms: 60 * MINUTE, write: 2 } },
  lookBack: 20,
  minimum: 512,
}

interface Block {
  readonly type?: string
  readonly cache_control?: { readonly ttl?: keyof typeof RULES.lifetimes }
}

export interface Body {
  readonly model: string
  readonly tools?: ReadonlyArray<Block>
  readonly system?: ReadonlyArray<Block>
  readonly messages: ReadonlyArray<{ readonly role: string; readonly content: ReadonlyArray<Block> }>
  readonly thinking?: unknown
  readonly tool_choice?: unknown
  readonly output_config?: unknown
}

/** A prompt up to the end of one block. */
interface Prefix {
  readonly key: string
  readonly tokens: number
  /** For the look-back, a run of calls or of results counts once. */
  readonly position: number
  readonly mark: (typeof RULES.lifetimes)["5m"] | undefined
}

export interface Prompt {
  readonly time: number
  readonly prefixes: ReadonlyArray<Prefix>
}

/** Four characters make a token. */
export const promptOf = (body: Body, time: number): Prompt => {
  const settings = [body.thinking, body.tool_choice, body.output_config]
  const blocks = [
    ...[...(body.tools ?? []), ...(body.system ?? [])].map((block) => ({ block, place: [] })),
    ...body.messages.flatMap(({ role, content }) => content.map((block) => ({ block, place: [role, settings] }))),
  ]
  const hash = createHash("sha256").update(body.model)
  let [tokens, position] = [0, 0]

  const prefixes = blocks.map(({ block: { cache_control, ...content }, place }, index): Prefix => {
    const json = JSON.stringify(content)
    tokens += Math.ceil(json.length / 4)
    if (!content.type?.startsWith("tool_") || content.type !== blocks[index - 1]?.block.type) position += 1
    const key = hash
      .update(JSON.stringify(place) + json)
      .copy()
      .digest("hex")
    return { key, tokens, position, mark: cache_control && RULES.lifetimes[cache_control.ttl ?? "5m"] }
  })
  return { time, prefixes }
}

const sum = (numbers: ReadonlyArray<number>): number => numbers.reduce((total, number) => total + number, 0)

export const uncached = (prompts: ReadonlyArray<Prompt>): number =>
  sum(prompts.map(({ prefixes }) => prefixes.at(-1)?.tokens ?? 0))

/** With the marks that the requests have. A hit renews its entry. */
export const billed = (prompts: ReadonlyArray<Prompt>): number => {
  const expiries = new Map<string, number>()
  const costs = prompts.map(({ time, prefixes }) => {
    const marked = prefixes.filter(({ mark, tokens }) => mark && tokens >= RULES.minimum)
    const hit = prefixes.findLast(
      ({ key, tokens, position }) =>
        (expiries.get(key) ?? -1) >= time &&
        marked.some((mark) => mark.tokens >= tokens && mark.position - position < RULES.lookBack),
    )

    let paidFor = hit?.tokens ?? 0
    let cost = RULES.read * paidFor
    for (const { key, tokens, mark = RULES.lifetimes["5m"] } of marked) {
      cost += mark.write * Math.max(0, tokens - paidFor)
      paidFor = Math.max(paidFor, tokens)
      expiries.set(key, time + mark.ms)
      if (hit) expiries.set(hit.key, time + mark.ms)
    }
    return cost + (prefixes.at(-1)?.tokens ?? 0) - paidFor
  })
  return sum(costs)
}

/** The least for one token that is sent at these times: each time it is sent plain, or written and then read. */
const leastFor = (times: ReadonlyArray<number>): number => {
  const from = Array<number>(times.length + 1).fill(0)
  for (let first = times.length - 1; first >= 0; first--) {
    const cached = Object.values(RULES.lifetimes).map(({ ms, write }) => {
      let best = Number.POSITIVE_INFINITY
      for (let last = first; last < times.length; last++) {
        if (last > first && Number(times[last]) - Number(times[last - 1]) > ms) break
        best = Math.min(best, write + RULES.read * (last - first) + Number(from[last + 1]))
      }
      return best
    })
    from[first] = Math.min(1 + Number(from[first + 1]), ...cached)
  }
  return Number(from[0])
}

/** A floor for the same requests: the best choice for each block, with the future known and no limit on marks. */
export const least = (prompts: ReadonlyArray<Prompt>): number => {
  const blocks = new Map<string, { readonly tokens: number; readonly times: Array<number> }>()
  for (const { time, prefixes } of prompts) {
    for (const [index, { key, tokens }] of prefixes.entries()) {
      const block = blocks.get(key) ?? { tokens: tokens - (prefixes[index - 1]?.tokens ?? 0), times: [] }
      block.times.push(time)
      blocks.set(key, block)
    }
  }
  return sum([...blocks.values()].map(({ tokens, times }) => tokens * leastFor(times)))
}
