import * as Either from "effect/Either"
import * as fc from "effect/FastCheck"
import { describe, expect, it } from "vitest"
import { decode } from "../src/files/encoding.ts"
import { describeMiss } from "../src/files/nearest-match.ts"
import { page } from "../src/files/page.ts"
import { replace, withLf } from "../src/files/replace.ts"

const SEEDED = { seed: 7, numRuns: 1000 }
const edit = (text, oldText, newText, all = false) => Either.merge(replace(text, { oldText, newText, all }, 1000))
const joined = (...pieces) => fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""))

describe("decoding", () => {
  it("gives back the same bytes for any file that it takes for text", () => {
    const mark = fc.constantFrom("", "efbbbf", "fffe", "feff")
    const body = joined("61", "0d0a", "c3a9", "e9", "f09f9280", "eda080", "80", "00", "d8", "efbbbf")
    const roundTrips = fc.property(mark, body, (start, rest) => {
      const bytes = Buffer.from(start + rest, "hex")
      const file = decode(bytes)
      if (file) expect(file.encoding.encode(file.text)).toEqual(bytes)
    })
    fc.assert(roundTrips, SEEDED)
  })

  it("tells UTF-8 with a stray byte from a legacy encoding", () => {
    expect(decode(Buffer.concat([Buffer.from("été "), Buffer.of(0xff)])).encoding.name).toBe("UTF-8")
    expect(decode(Buffer.from("été", "latin1"))).toMatchObject({ text: "été", encoding: { name: "Latin-1" } })
  })
})

describe("replacing", () => {
  it("changes the span and nothing around it, whatever the line endings", () => {
    const text = joined("a", " ", "\n", "\r\n", "$&", "😀")
    const isLocal = fc.property(text, text, text, text, (before, inside, after, next) => {
      const result = edit(`${before}<${inside}>${after}`, withLf(`<${inside}>`), `[${next}]`).text
      const [start, span, end] = result.split(/[[\]]/)
      expect([start, withLf(span), end]).toEqual([before, withLf(next), after])
    })
    fc.assert(isLocal, SEEDED)
  })

  it("keeps each line ending of a mixed span, and gives new lines those of their neighbours", () => {
    expect(edit("a\r\nb\nc\r\n", "a\nb\nc", "x\ny\nz").text).toBe("x\r\ny\nz\r\n")
    expect(edit("a\r\nb", "a", "x\ny").text).toBe("x\r\ny\r\nb")
    expect(edit("a\nb\r\nc", "c", "x\ny").text).toBe("a\nb\r\nx\r\ny")
  })

  it("takes overlapping matches for more than one", () => {
    expect(edit("x\nx\nx", "x\nx", "y")).toEqual({ reason: "ambiguous", lines: [1, 2] })
  })

  it("replaces every match on request, unless the result would be too long", () => {
    expect(edit("a a a", "a", "aa", true)).toEqual({ text: "aa aa aa", count: 3 })
    expect(edit("a a a", "a", "b".repeat(400), true)).toEqual({ reason: "oversized" })
  })
})

describe("replacing very many matches", () => {
  it("loses nothing between them", () => {
    const result = Either.merge(
      replace(`${"a\r\n".repeat(20_000)}end`, { oldText: "a", newText: "b\nc", all: true }, 1e6),
    )
    expect(result).toEqual({ text: `${"b\r\nc\r\n".repeat(20_000)}end`, count: 20_000 })
  })
})

describe("a miss", () => {
  const source = "function one() {\n\treturn compute(1)\n}\nfunction two() {\n\treturn compute(1)\n}\n"

  it("shows the passage whose lines fit best", () => {
    expect(describeMiss(source, "function two() {\n\treturn compute(100)")).toContain(
      "4\tfunction two() {\n5\t\treturn",
    )
  })

  it("names the likely mistake", () => {
    expect(describeMiss(source, "    return compute(1)")).toMatch(/has tabs where old_text has spaces/)
    expect(describeMiss("  return 1", "\treturn 1")).toMatch(/has spaces where old_text has tabs/)
    expect(describeMiss(source, "1\tfunction one() {")).toMatch(/line numbers/)
    expect(describeMiss(source, "import x")).toMatch(/Nothing like it was found/)
    expect(describeMiss(source, "\n\n\n")).toMatch(/Nothing like it was found/)
  })
})

describe("a page", () => {
  it("ends between lines when they are long, and always has one", () => {
    const text = `${"a".repeat(30_000)}\n`.repeat(3) + "b".repeat(60_000)
    expect(page(text, 1, 10)).toEqual({ lines: [`1\t${"a".repeat(30_000)}`], total: 4 })
    expect(page(text, 4, 10).lines).toEqual([`4\t${"b".repeat(60_000)}`])
  })
})
