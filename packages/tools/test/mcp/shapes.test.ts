import * as fc from "effect/FastCheck"
import { expect, test } from "vitest"
import { mcp } from "wakeline/tools"
import { toolName } from "../../src/mcp/names.ts"
import { showInput } from "../../src/mcp/schema.ts"

test("names are valid, and differ whenever the server or the tool does", () => {
  const part = fc
    .array(fc.constantFrom("a", "_", "__", ".", "é", "b".repeat(30)), { maxLength: 4 })
    .map((parts) => parts.join(""))
  const pairs = new Map(
    fc.sample(fc.tuple(part, part), { seed: 1, numRuns: 5000 }).map((pair) => [pair.join("|"), pair]),
  )
  const names = [...pairs.values()].map(([server, tool]) => toolName(server, tool))

  expect(names.filter((name) => !/^mcp__[\w-]{1,59}$/.test(name))).toEqual([])
  expect(new Set(names).size).toBe(pairs.size)
})

test("a plain name is kept, and a long server's name gives way to the tool's", () => {
  expect(toolName("git-hub", "create_issue")).toBe("mcp__git-hub__create_issue")
  expect(toolName("s".repeat(80), "create_issue")).toMatch(/^mcp__s{36}__create_issue_[0-9a-f]{8}$/)
})

test.each([
  [
    { type: "string", minLength: 1, enum: ["a"], default: "a" },
    { type: "string", minLength: 1, enum: ["a"], default: "a" },
  ],
  [{ type: "any", required: true, pattern: "(?P<x>a)", enum: [], description: null }, {}],
  [
    { type: "Number", minimum: 0, exclusiveMinimum: true },
    { type: "number", minimum: 0 },
  ],
  [{ type: "array" }, { type: "array", items: {} }],
  [
    { type: "array", items: [{ type: "string" }] },
    { type: "array", prefixItems: [{ type: "string" }], items: {} },
  ],
  [{ anyOf: [{ $ref: "#/$defs/gone" }, { $ref: "other.json" }, { $ref: "#" }] }, { anyOf: [{}, {}, { $ref: "#" }] }],
  ["string", {}],
])("the property %j is shown as %j", (given, shown) => {
  expect(showInput({ type: "object", properties: { x: given } }).schema.properties.x).toEqual(shown)
})

test("a union or a reference at the top becomes one object", () => {
  const branch = (kind, field) => ({ properties: { kind: { const: kind }, [field]: {} }, required: ["kind", field] })
  const $defs = { input: { oneOf: [branch("a", "x"), branch("b", "y")], allOf: [{ $ref: "#" }] } }

  const { $defs: _, ...schema } = showInput({ $ref: "#/$defs/input", $defs }).schema
  expect(schema).toEqual({
    type: "object",
    properties: { kind: { anyOf: [{ const: "a" }, { const: "b" }] }, x: {}, y: {} },
    required: ["kind"],
  })
})

test.each([
  [[], /must be an object by name/],
  [{ s: {} }, /"s": .*either a "command" or a "url"/],
  [{ s: { command: " " } }, /"command" must name a program/],
  [{ s: { command: "x", args: "-y pkg" } }, /"args" must be a list of strings/],
  [{ s: { command: "x", env: { A: {} } } }, /"env.A" must be a string/],
  [{ s: { command: "x", timeoutMs: -1 } }, /"timeoutMs" must be a number/],
  [{ s: { url: "localhost:3000" } }, /"url" must be an http/],
  [{ s: { url: "http://localhost", headers: { A: "to\nken" } } }, /"headers" must be valid HTTP headers\.$/],
])("the servers %j are refused, by key", (servers, message) => {
  expect(() => mcp({ servers })).toThrow(message)
})

test("a disabled server is not checked, as its variables may not be filled in", () => {
  expect(() => mcp({ servers: { s: { disabled: true, url: "$TRACKER_URL" } } })).not.toThrow()
})
