// A scripted model that calls tools at random, and now and then gives a reply that is malformed.
import * as Effect from "effect/Effect"
import { scriptedModel } from "wakeline/testing"
import { alternating } from "../../../../test/support/provider/conversation.ts"
import { violations } from "../../../../test/support/provider/rules.ts"
import { control, task } from "../family.ts"
import { calls } from "../support.ts"
import { pause } from "./dice.ts"

/** After this many requests it only says "done", so that every session ends. */
const LIVELY_REQUESTS = 60

const background = task("job", { background: true })

const repliesFor = (child) => [
  ...Array(8).fill("done"),
  {},
  { text: "cut", stop: "length" },
  calls("once"),
  calls("again", "again", "once"),
  calls("guarded"),
  calls("guarded", "again"),
  calls("hurried"),
  calls("nested"),
  calls("nestedAgain", "again"),
  calls("delegate"),
  calls("delegateOnce"),
  calls("abandon"),
  calls("deaf"),
  calls("startWork"),
  calls(task("job")),
  calls(task("job"), task("job"), task("job", { fork: true })),
  calls(background),
  calls(background, background, "guarded"),
  calls(task("more", { resume: child })),
  calls(task("more", { resume: child, background: true })),
  calls(control("stop", child)),
  calls(control("steer", child, "hurry")),
]

const call = { type: "call", id: "same", name: "once", input: {} }

const MALFORMATIONS = [
  () => undefined,
  (reply) => ({ ...reply, content: "text" }),
  (reply) => ({ ...reply, content: [null] }),
  (reply) => ({ ...reply, content: [{ type: "text", text: 7 }] }),
  (reply) => ({ ...reply, content: [{ type: "text", text: "\ud800", extra: 1n }] }),
  (reply) => ({ ...reply, content: [{ type: "thinking", text: "only" }] }),
  (reply) => ({ ...reply, content: [call, call, { ...call, id: 7, extra: true }] }),
  (reply) => ({ ...reply, content: [{ ...call, name: "" }] }),
  (reply) => ({ ...reply, content: [null, "text", [], { big: 1n }].map((input) => ({ ...call, input })) }),
  (reply) => ({ ...reply, stop: "tired" }),
  (reply) => ({ ...reply, stop: "refusal" }),
  (reply) => ({ ...reply, usage: undefined }),
  (reply) => ({ ...reply, usage: { inputTokens: Number.NaN } }),
  (reply) => ({ ...reply, usage: { outputTokens: 0.5 } }),
  () => {
    throw new Error("hostile model")
  },
]

const problemsOf = ({ tools, messages }) => {
  const sides = messages.map((entry) =>
    entry.role === "tool"
      ? { role: "user", parts: [{ type: "result", id: entry.call }] }
      : { role: entry.role, parts: entry.content },
  )
  const blank = sides.filter(
    ({ parts }) => parts.length === 0 || parts.some((part) => part.type === "text" && !part.text.trim()),
  )
  return [...violations(messages, { tools, messages: alternating(sides) }), ...blank.map(() => "A message is blank.")]
}

/** `seen` counts the requests, and lists what a provider would have refused in them. */
export const erraticModel = (dice) => {
  const seen = { requests: 0, refusals: [] }
  const isLively = () => seen.requests <= LIVELY_REQUESTS

  const scripted = scriptedModel(async ({ purpose, messages }) => {
    const children = [...JSON.stringify(messages).matchAll(/\[subagent ([^\]]+)\]/g)].map(([, id]) => id)
    const reply = dice.pick(repliesFor(dice.pick([...children.slice(-2), "unknown"])))
    if (dice.below(3) === 0) await pause(dice.below(5))
    return purpose === "reply" && isLively() ? reply : "done"
  })

  const generate = (request, onDelta) => {
    seen.requests++
    seen.refusals.push(...problemsOf(request))
    const reply = scripted.generate(request, onDelta)
    return isLively() && dice.below(10) === 0 ? Effect.map(reply, dice.pick(MALFORMATIONS)) : reply
  }
  return { model: { ...scripted, generate }, seen }
}
