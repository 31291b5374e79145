import * as Either from "effect/Either"
import * as fc from "effect/FastCheck"
import { expect, test } from "vitest"
import {
  age,
  amount,
  anyText,
  count,
  flag,
  oneOf,
  operand,
  operands,
  repeatedFlag,
  text,
  toggle,
} from "../src/syntax/flags.ts"
import { commandHelp } from "../src/syntax/help.ts"
import { flagsOf, parse as parseWords } from "../src/syntax/parse.ts"
import { suggestion } from "../src/syntax/suggestion.ts"
import { styleFor } from "../src/view/style.ts"

const manual = { name: "go", usage: "[PROMPT]", summary: "Go" }
const parameters = {
  prompt: operands("PROMPT", anyText),
  session: flag("session ID", text, "The session"),
  steps: flag("max-steps N", count, "The steps"),
  mode: flag("mode MODE", oneOf(["slow", "fast"]), "The mode"),
  watch: repeatedFlag("watch GLOB", text, "What to watch"),
  continue: toggle("continue", "Go on", "-c"),
}

/** The values that the handler gets, or the message of the refusal. */
const parse = (words, declared = parameters) => Either.merge(parseWords(declared, words))

test("flags may stand before, between and after the words of a prompt", () => {
  expect(parse(["--max-steps=3", "fix", "--session", "s", "it", "--continue", "--mode", "FAST"])).toEqual({
    prompt: ["fix", "it"],
    session: "s",
    steps: 3,
    mode: "fast",
    watch: [],
    continue: true,
  })
})

test.each(["yes", "no", "false", "1"])("the prompt %s is not taken for a toggle's value", (prompt) => {
  expect(parse(["--continue", prompt])).toMatchObject({ prompt: [prompt], continue: true })
})

test("a prompt may begin with a dash if it is prose, or after --", () => {
  expect(parse(["- fix a\n- fix b"])).toMatchObject({ prompt: ["- fix a\n- fix b"] })
  expect(parse(["--continue is broken"])).toMatchObject({ prompt: ["--continue is broken"], continue: false })
  expect(parse(["--", "--help", "--continue"])).toMatchObject({ prompt: ["--help", "--continue"], continue: false })
})

test("-c is --continue wherever that is a flag, but not as a value or after --", () => {
  expect(parse(["-c", "go"])).toMatchObject({ prompt: ["go"], continue: true })
  expect(parse(["--watch", "-c", "--", "-c"])).toMatchObject({ prompt: ["-c"], watch: ["-c"], continue: false })
})

test("the last of a repeated flag counts, unless the flag collects them", () => {
  const words = ["--watch", "a", "--session", "1", "go", "--watch=b", "--session", "2", "--continue"]
  expect(parse(words)).toMatchObject({ session: "2", watch: ["a", "b"], prompt: ["go"], continue: true })
})

test("any text reaches the handler as it was given", () => {
  const piece = fc.constantFrom("-", "--", "=", " ", "\n", "a", "h", "true", "--continue", "--watch", "--version", "😀")
  const awkward = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""))
  const value = awkward.filter((given) => /\S/.test(given))

  fc.assert(
    fc.property(value, value, awkward, (session, watch, prompt) => {
      const parsed = parse([`--session=${session}`, `--watch=${watch}`, "--", prompt])
      expect(parsed).toMatchObject({ session, watch: [watch], prompt: [prompt], continue: false })
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.each([
  [["--sesion", "s"], "There is no flag --sesion. Did you mean --session?"],
  [["go", "--wizard"], 'There is no flag --wizard. If it is meant as text, put "--" before it.'],
  [["--session"], "--session needs a value: --session ID."],
  [["--session", "--continue"], "--session needs a value: --session ID."],
  [["--session", " "], '--session takes some text, not " ".'],
  [["--continue=no"], "--continue takes no value."],
  [["--max-steps", "-1"], '--max-steps takes a whole number above 0, not "-1".'],
  [["--mode=", "--session="], '--session takes some text, not "".\n--mode takes slow or fast, not "".'],
  [["--mode", "quick"], '--mode takes slow or fast, not "quick".'],
])("%j is refused", (words, message) => {
  expect(parse(words)).toBe(message)
})

test("a missing, a bad and a surplus operand are named", () => {
  const declared = { id: operand("ID", text), n: operand("N", count) }
  expect(parse(["s"], declared)).toMatch(/^Missing argument.*N/)
  expect(parse(["s", "0"], declared)).toBe('N takes a whole number above 0, not "0".')
  expect(parse(["s", "1", "x"], declared)).toBe('"x" is one word too many.')
})

test("the closest word is suggested, in any letter case, if two edits or its ending make it", () => {
  const suggested = (word) => /mean (.*)\?/.exec(suggestion(word, ["log", "fork", "sessions"]))?.[1]
  expect(["lg", "FORKS", "xxfork", "frok", "lork", "sess"].map(suggested).join()).toBe(
    "log,fork,fork,fork,fork,sessions",
  )
  expect(["", "xxxfork", "ses"].map(suggested)).toEqual([undefined, undefined, undefined])
})

test("numbers and ages are read strictly", () => {
  expect(["3", "0", "1.5", "1e3", "", "9".repeat(20)].map(count.read)).toEqual([3, ...Array(5).fill(undefined)])
  expect(["0.5", ".5", "0", "Infinity"].map(amount.read)).toEqual([0.5, 0.5, undefined, undefined])
  expect(["30d", "1.5H", "0s", "30", "3y"].map(age.read)).toEqual([2_592_000_000, 5_400_000, 0, undefined, undefined])
})

test("the help lists each flag with its value and its description", () => {
  expect(commandHelp(manual, flagsOf(parameters), styleFor({}))).toBe(`Go.

Usage
  wakeline go [PROMPT]

Flags
  --session ID   The session
  --max-steps N  The steps
  --mode MODE    The mode
  --watch GLOB   What to watch
  --continue     Go on (also: -c)
`)
})
