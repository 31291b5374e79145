import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as NodeTerminal from "@effect/platform-node/NodeTerminal"
import * as Effect from "effect/Effect"
import * as fc from "effect/FastCheck"
import { expect, test } from "vitest"
import { command } from "../src/syntax/command.ts"
import { declaredFlags } from "../src/syntax/declared.ts"
import { age, amount, count, flag, oneOf, operand, phrase, repeatedFlag, text, toggle } from "../src/syntax/flags.ts"
import { commandHelp } from "../src/syntax/help.ts"
import { styleFor } from "../src/view/style.ts"

const manual = { name: "go", usage: "[PROMPT]", summary: "Go" }
const parameters = {
  prompt: phrase("PROMPT"),
  session: flag("session ID", text, "The session"),
  steps: flag("max-steps N", count, "The steps"),
  mode: flag("mode MODE", oneOf(["slow", "fast"]), "The mode"),
  watch: repeatedFlag("watch GLOB", text, "What to watch"),
  continue: toggle("continue", "Go on"),
}

/** The values that the handler gets, or the message of the refusal. */
const parse = async (words, declared = parameters) => {
  let parsed: unknown
  const go = command(manual, declared, (values) => Effect.sync(() => (parsed = values)))
  const platform = [NodeFileSystem.layer, NodePath.layer, NodeTerminal.layer] as const
  const outcome = await Effect.runPromise(Effect.either(Effect.provide(go.execute(words), platform)))
  return outcome._tag === "Right" ? parsed : `${outcome.left.code}: ${outcome.left.message.split("\n")[0]}`
}

test("flags may stand before, between and after the words of a prompt", async () => {
  expect(await parse(["--max-steps=3", "fix", "--session", "s", "it", "--continue", "--mode", "FAST"])).toEqual({
    prompt: "fix it",
    session: "s",
    steps: 3,
    mode: "fast",
    watch: [],
    continue: true,
  })
})

test.each(["yes", "no", "false", "1"])("the prompt %s is not taken for a toggle's value", async (prompt) => {
  expect(await parse(["--continue", prompt])).toMatchObject({ prompt, continue: true })
})

test("a prompt may begin with a dash if it is prose, or after --", async () => {
  expect(await parse(["- fix a\n- fix b"])).toMatchObject({ prompt: "- fix a\n- fix b" })
  expect(await parse(["--continue is broken"])).toMatchObject({ prompt: "--continue is broken", continue: false })
  expect(await parse(["--", "--help", "--continue"])).toMatchObject({ prompt: "--help --continue", continue: false })
})

test("-c is --continue wherever that is a flag, but not as a value or after --", async () => {
  expect(await parse(["-c", "go"])).toMatchObject({ prompt: "go", continue: true })
  expect(await parse(["--watch", "-c", "--", "-c"])).toMatchObject({ prompt: "-c", watch: ["-c"], continue: false })
})

test("the last of a repeated flag counts, unless the flag collects them", async () => {
  const words = ["--watch", "a", "--session", "1", "go", "--watch=b", "--session", "2", "--continue"]
  expect(await parse(words)).toMatchObject({ session: "2", watch: ["a", "b"], prompt: "go", continue: true })
})

test("any text reaches the handler as it was given", async () => {
  const piece = fc.constantFrom("-", "--", "=", " ", "\n", "a", "h", "true", "--continue", "--watch", "--version", "😀")
  const awkward = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""))
  const value = awkward.filter((given) => /\S/.test(given))

  await fc.assert(
    fc.asyncProperty(value, value, awkward, async (session, watch, prompt) => {
      const parsed = await parse([`--session=${session}`, `--watch=${watch}`, "--", prompt])
      expect(parsed).toMatchObject({ session, watch: [watch], prompt, continue: false })
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.each([
  [["--sesion", "s"], "2: There is no flag --sesion. Did you mean --session?"],
  [["go", "--wizard"], '2: There is no flag --wizard. If it is meant as text, put "--" before it.'],
  [["--session"], "2: --session needs a value: --session ID."],
  [["--session", "--continue"], "2: --session needs a value: --session ID."],
  [["--session", " "], '2: --session takes some text, not " ".'],
  [["--continue=no"], "2: --continue takes no value."],
  [["--max-steps", "-1"], '2: --max-steps takes a whole number above 0, not "-1".'],
  [["--mode", "quick"], '2: --mode takes slow or fast, not "quick".'],
])("%j is refused", async (words, message) => {
  expect(await parse(words)).toBe(message)
})

test("a missing, a bad and a surplus operand are named", async () => {
  const declared = { id: operand("ID", text), n: operand("N", count) }
  expect(await parse(["s"], declared)).toMatch(/^2: Missing argument.*N/)
  expect(await parse(["s", "0"], declared)).toBe('2: N takes a whole number above 0, not "0".')
  expect(await parse(["s", "1", "x"], declared)).toBe('2: "x" is one word too many.')
})

test("numbers and ages are read strictly", () => {
  expect(["3", "0", "1.5", "1e3", "", "9".repeat(20)].map(count.read)).toEqual([3, ...Array(5).fill(undefined)])
  expect(["0.5", ".5", "0", "Infinity"].map(amount.read)).toEqual([0.5, 0.5, undefined, undefined])
  expect(["30d", "1.5H", "0s", "30", "3y"].map(age.read)).toEqual([2_592_000_000, 5_400_000, 0, undefined, undefined])
})

test("the help lists each flag with its value and its description", () => {
  expect(commandHelp(manual, declaredFlags(parameters), styleFor({}))).toBe(`Go.

Usage
  wakeline go [PROMPT]

Flags
  --session ID   The session
  --max-steps N  The steps
  --mode MODE    The mode
  --watch GLOB   What to watch
  --continue     Go on
`)
})
